<!-- Shared by every planet: a globe of radius 100. -->
<defs xmlns="http://www.w3.org/2000/svg">
	<clipPath id="disc"><circle r="100"/></clipPath>
	<linearGradient id="across"><stop stop-color="#f00"/><stop offset="1"/></linearGradient>
	<linearGradient id="down" x2="0" y2="1"><stop stop-color="#0f0"/><stop offset="1"/></linearGradient>
	<radialGradient id="flat"><stop offset="0" stop-color="#808000" stop-opacity="0"/><stop offset=".3" stop-color="#808000" stop-opacity=".03"/><stop offset=".5" stop-color="#808000" stop-opacity=".09"/><stop offset=".65" stop-color="#808000" stop-opacity=".17"/><stop offset=".78" stop-color="#808000" stop-opacity=".28"/><stop offset=".88" stop-color="#808000" stop-opacity=".44"/><stop offset=".95" stop-color="#808000" stop-opacity=".65"/><stop offset="1" stop-color="#808000" stop-opacity="1"/></radialGradient>
	<!-- A displacement map that swells the middle of a flat texture and crowds its limb. -->
	<g id="lens">
		<rect x="-102" y="-102" width="204" height="204" fill="url(#across)"/>
		<rect x="-102" y="-102" width="204" height="204" fill="url(#down)" style="mix-blend-mode:screen"/>
		<circle r="102" fill="url(#flat)"/>
	</g>
	<filter id="sphere" filterUnits="userSpaceOnUse" x="-160" y="-160" width="320" height="320" color-interpolation-filters="sRGB">
		<feImage href="#lens"/>
		<feDisplacementMap in="SourceGraphic" scale="64" xChannelSelector="R" yChannelSelector="G"/>
	</filter>
	<!-- The game turns a planet's bottom edge toward its star. -->
	<radialGradient id="night" gradientUnits="userSpaceOnUse" cx="0" cy="78" r="170" gradientTransform="scale(1.25 1)"><stop offset=".2" stop-color="#03050c" stop-opacity="0"/><stop offset=".45" stop-color="#03050c" stop-opacity=".22"/><stop offset=".63" stop-color="#03050c" stop-opacity=".62"/><stop offset=".78" stop-color="#03050c" stop-opacity=".88"/><stop offset="1" stop-color="#03050c" stop-opacity=".94"/></radialGradient>
	<circle id="shade" r="100.4" fill="url(#night)"/>
	<radialGradient id="rim"><stop offset=".72" stop-opacity="0" stop-color="#fff"/><stop offset=".89" stop-opacity=".22" stop-color="#fff"/><stop offset=".935" stop-opacity=".8" stop-color="#fff"/><stop offset=".96" stop-opacity=".22" stop-color="#fff"/><stop offset="1" stop-opacity="0" stop-color="#fff"/></radialGradient>
	<linearGradient id="dusk" x2="0" y2="1"><stop stop-opacity=".88"/><stop offset=".3" stop-opacity=".75"/><stop offset=".85" stop-opacity="0"/></linearGradient>
	<mask id="air"><rect x="-107" y="-107" width="214" height="214"/><circle r="107" fill="url(#rim)"/><rect x="-107" y="-107" width="214" height="214" fill="url(#dusk)"/></mask>
</defs>
