<!-- Shared by ships and outfits. A ship's viewBox is centred, so its coordinates are the data's hardpoints. -->
<defs xmlns="http://www.w3.org/2000/svg">
	<linearGradient id="ivory"><stop stop-color="#f4efe2"/><stop offset="1" stop-color="#a9a79f"/></linearGradient>
	<linearGradient id="spine"><stop stop-color="#8f918f"/><stop offset=".42" stop-color="#fbf7ec"/><stop offset=".62" stop-color="#e2ded2"/><stop offset="1" stop-color="#74777b"/></linearGradient>
	<linearGradient id="steel"><stop stop-color="#2c333d"/><stop offset=".4" stop-color="#a3aebb"/><stop offset="1" stop-color="#282e38"/></linearGradient>
	<linearGradient id="slate"><stop stop-color="#76869b"/><stop offset="1" stop-color="#3f4b5d"/></linearGradient>
	<linearGradient id="brass"><stop stop-color="#83490f"/><stop offset=".4" stop-color="#ffc45c"/><stop offset="1" stop-color="#7a400d"/></linearGradient>
	<linearGradient id="teal"><stop stop-color="#0f4448"/><stop offset=".4" stop-color="#46bdb2"/><stop offset="1" stop-color="#0d393f"/></linearGradient>
	<linearGradient id="plum"><stop stop-color="#c877c4"/><stop offset="1" stop-color="#532a66"/></linearGradient>
	<linearGradient id="rust"><stop stop-color="#3d1512"/><stop offset=".4" stop-color="#c9543a"/><stop offset="1" stop-color="#40160f"/></linearGradient>
	<linearGradient id="soot"><stop stop-color="#2a2b33"/><stop offset=".42" stop-color="#8e8c95"/><stop offset="1" stop-color="#25262e"/></linearGradient>
	<linearGradient id="glass" x2=".5" y2="1"><stop stop-color="#b5f2ff"/><stop offset=".35" stop-color="#2385b5"/><stop offset="1" stop-color="#08192e"/></linearGradient>
	<!-- A darkened rim and a cast shadow make flat shapes read as stacked plates. -->
	<filter id="plate" x="-50%" y="-50%" width="200%" height="200%" color-interpolation-filters="sRGB">
		<feGaussianBlur in="SourceAlpha" stdDeviation=".9" result="soft"/>
		<feComposite in="SourceAlpha" in2="soft" operator="arithmetic" k2=".8" k3="-.8"/>
		<feComposite in2="SourceGraphic" operator="atop" result="body"/>
		<feOffset in="soft" dy=".7"/>
		<feComposite in="body"/>
	</filter>
	<g id="nozzle">
		<path d="M-3.5-8h7L5.5 0h-11z" fill="url(#steel)"/>
		<path d="M-4-5.5h8M-4.7-3h9.4" stroke="#151a21" stroke-width=".6"/>
		<path d="M-4.5-.5h9" stroke="#ffb454"/>
	</g>
	<g id="gun">
		<path d="M-1 0h2v12h-2zM-1.6 0h3.2v3h-3.2zM-2.4 9h4.8v14h-4.8z" fill="url(#steel)"/>
		<path d="M-2.4 11h4.8v2h-4.8z" fill="url(#brass)"/>
	</g>
	<g id="mount">
		<circle r="10" fill="#232a34" stroke="#98a3b0"/>
		<circle r="7" fill="none" stroke="#e9a23b" stroke-width="1.2" stroke-dasharray="3.5 2"/>
		<circle r="3.5" fill="#4b5665"/>
	</g>
</defs>
