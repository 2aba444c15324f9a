<!-- Shared by the frames of a burst, which each show it larger, dimmer and more hollow. -->
<defs xmlns="http://www.w3.org/2000/svg">
	<radialGradient id="heat"><stop stop-color="#fff"/><stop offset=".3" stop-color="#ffe08a"/><stop offset=".6" stop-color="#ff8420"/><stop offset=".82" stop-color="#8e1c14"/><stop offset="1"/></radialGradient>
	<radialGradient id="hollow"><stop offset=".45"/><stop offset="1" stop-opacity="0"/></radialGradient>
	<filter id="ragged" filterUnits="userSpaceOnUse" x="-64" y="-64" width="128" height="128" color-interpolation-filters="sRGB">
		<feTurbulence type="fractalNoise" baseFrequency=".09" numOctaves="3" seed="6"/>
		<feDisplacementMap in="SourceGraphic" scale="22" xChannelSelector="R" yChannelSelector="G"/>
	</filter>
	<g id="sparks" fill="#ffe9b0">
		<circle cx="52" cy="-14" r="1.5"/><circle cx="20" cy="-50" r="1.2"/><circle cx="-28" cy="-44" r="1.6"/>
		<circle cx="-55" cy="6" r="1.2"/><circle cx="-26" cy="48" r="1.5"/><circle cx="34" cy="42" r="1.3"/>
	</g>
</defs>
