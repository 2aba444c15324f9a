<!-- Shared by the landscapes. Things stand on y = 0, and take the fill of whatever uses them. -->
<defs xmlns="http://www.w3.org/2000/svg">
	<radialGradient id="glow"><stop stop-color="#fffbe6"/><stop offset=".12" stop-color="#ffe3a0" stop-opacity=".9"/><stop offset=".4" stop-color="#ffb454" stop-opacity=".28"/><stop offset="1" stop-color="#ff9a3a" stop-opacity="0"/></radialGradient>
	<linearGradient id="ray"><stop stop-color="#fff0c0" stop-opacity=".85"/><stop offset=".4" stop-color="#ffe3a0" stop-opacity=".28"/><stop offset="1" stop-color="#ffe3a0" stop-opacity="0"/></linearGradient>
	<!-- Wears a polygon down into rock. -->
	<filter id="rough" filterUnits="userSpaceOnUse" x="-40" y="-40" width="800" height="440" color-interpolation-filters="sRGB">
		<feTurbulence type="fractalNoise" baseFrequency=".035" numOctaves="4" seed="3"/>
		<feDisplacementMap in="SourceGraphic" scale="16" xChannelSelector="R" yChannelSelector="G"/>
	</filter>
	<!-- These three keep only a pattern of the shape that they are given. -->
	<filter id="clouds" x="0" y="0" width="1" height="1" color-interpolation-filters="sRGB">
		<feTurbulence type="fractalNoise" baseFrequency=".004 .028" numOctaves="5" seed="8"/>
		<feColorMatrix values="0 0 0 0 0  0 0 0 0 0  0 0 0 0 0  0 0 0 3.2 -1.6"/>
		<feComposite in="SourceGraphic" operator="in"/>
	</filter>
	<filter id="ripples" x="0" y="0" width="1" height="1" color-interpolation-filters="sRGB">
		<feTurbulence type="fractalNoise" baseFrequency=".018 .4" numOctaves="2" seed="2"/>
		<feColorMatrix values="0 0 0 0 0  0 0 0 0 0  0 0 0 0 0  0 0 0 7 -3.9"/>
		<feComposite in="SourceGraphic" operator="in"/>
	</filter>
	<filter id="specks" x="0" y="0" width="1" height="1" color-interpolation-filters="sRGB">
		<feTurbulence type="fractalNoise" baseFrequency=".42" numOctaves="2" seed="5"/>
		<feColorMatrix values="0 0 0 0 0  0 0 0 0 0  0 0 0 0 0  0 0 0 9 -6.9"/>
		<feComposite in="SourceGraphic" operator="in"/>
	</filter>
	<filter id="soft" filterUnits="userSpaceOnUse" x="-40" y="-40" width="800" height="440"><feGaussianBlur stdDeviation="9"/></filter>
	<rect id="stars" width="720" height="360" fill="#fff" filter="url(#specks)"/>
	<path id="beam" d="M0-2L520-46v76L0 2z" fill="url(#ray)"/>
	<!-- Its lamp is at y = -108. -->
	<g id="tower">
		<path d="M-17 0l2-12h2l5-84h-5v-5h5v-14h-2L0-125v-6h.6v6L10-115H8v14h5v5H8l5 84h2l2 12z"/>
		<path d="M-10.3-58h20.6l.8 13h-22.2zM-8.8-84H8.8l.8 13H-9.6zM-11.9-32h23.8l.8 13h-25.4z" fill="#fff" opacity=".16"/>
		<path d="M-6-113h5v10h-5zM1-113h5v10H1z" fill="#7d8ba6"/>
	</g>
	<g id="beacon">
		<use href="#tower"/>
		<path d="M-6-113H6v10H-6zM-1.5-66h3v5h-3zM-1.5-40h3v5h-3z" fill="#ffe9ad"/>
		<circle cy="-108" r="44" fill="url(#glow)"/>
	</g>
	<g id="house">
		<path d="M-9 0v-38l9-13 4 6v-6h3v10l2 3V0z"/>
		<path d="M-5.5-33h3.5v5h-3.5zM2-33h3.5v5H2zM-5.5-22h3.5v5h-3.5zM2-11h3.5v5H2z" fill="#ffcf70"/>
	</g>
	<g id="hut">
		<path d="M-17 0v-13h-4L0-28l9 6.5V-28h4v9.5l8 5.5h-4V0z"/>
		<path d="M-11-11h6v6h-6zM4-11h6V0H4z" fill="#ffcf70"/>
	</g>
	<g id="tent">
		<path d="M-26 0Q-10-12 0-32 8-14 18-6v-22h5v25L27 0z"/>
		<path d="M-7 0l6-17L4 0z" fill="#ffcf70"/>
	</g>
	<g id="tree">
		<path d="M-2 0l1-16h2L2 0z"/>
		<circle cy="-27" r="11"/><circle cx="-9" cy="-20" r="8"/><circle cx="9" cy="-20" r="8"/>
	</g>
	<path id="reeds" d="M0 0Q-2-30-12-52-1-32 3 0zM6 0Q6-40 9-66h1.5Q8-40 9 0zM12 0q4-26 18-42Q18-24 15 0zM-8 0q-4-18-16-28Q-10-20-5 0zM8-64q-2-16 3-18 3 3 0 18z"/>
	<!-- A Wren from the side, on its legs. -->
	<g id="ship">
		<path d="M36-11Q22-21 2-20h-16l-12-12h-6l4 13-6 2v8l12 2h4l-3 6h-3v1h9v-1h-3l4-6h28l3 6h-3v1h9v-1h-3l-2-6q12 0 16-4z"/>
		<path d="M10-18q10 0 16 5H10z" fill="#8fdcff"/>
		<path d="M-24-13H2v2h-26z" fill="#ee9a28"/>
	</g>
</defs>
