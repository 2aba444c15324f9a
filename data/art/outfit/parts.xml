<!-- Shared by the outfits' thumbnails, which stand upright so that the hull's gradients round them. -->
<defs xmlns="http://www.w3.org/2000/svg">
	<linearGradient id="oak"><stop stop-color="#3f2410"/><stop offset=".4" stop-color="#b57a40"/><stop offset="1" stop-color="#3a200e"/></linearGradient>
	<linearGradient id="fire" x2="0" y2="1"><stop stop-color="#fffbea"/><stop offset=".3" stop-color="#ffc45c"/><stop offset=".65" stop-color="#ff7a24" stop-opacity=".8"/><stop offset="1" stop-color="#c22a3a" stop-opacity="0"/></linearGradient>
	<radialGradient id="warm"><stop stop-color="#fffbea"/><stop offset=".35" stop-color="#ffc45c" stop-opacity=".9"/><stop offset="1" stop-color="#ff7a24" stop-opacity="0"/></radialGradient>
	<radialGradient id="cool"><stop stop-color="#fff"/><stop offset=".35" stop-color="#7fd8ff" stop-opacity=".8"/><stop offset="1" stop-color="#2385b5" stop-opacity="0"/></radialGradient>
	<path id="jet" d="M-8 0H8Q11 10 0 30-11 10-8 0z" fill="url(#fire)"/>
	<g id="bell" filter="url(#plate)">
		<path d="M-5-14H5Q10-8 11 0h-22q1-8 6-14z" fill="url(#steel)"/>
		<path d="M-11-2.5h22V0h-22z" fill="url(#brass)"/>
		<path d="M-7.5-10h15M-9.5-6h19" stroke="#151a21" stroke-width=".5"/>
	</g>
	<g id="plinth" filter="url(#plate)">
		<path d="M-17-6h34l4 6v3h-42V0z" fill="url(#steel)"/>
		<path d="M-21 0h42v3h-42z" fill="url(#brass)"/>
		<path d="M-13-3h27" stroke="#151a21" stroke-width="1.4" stroke-dasharray="0 6.5" stroke-linecap="round"/>
	</g>
	<g id="gauge">
		<circle r="4.5" fill="#f4efe2" stroke="#a8691c" stroke-width="1.4"/>
		<path d="M0 0l2.2-2.4" stroke="#b3261a" stroke-linecap="round"/>
	</g>
	<g id="rocket" filter="url(#plate)">
		<path d="M0 6l10 14v5l-10-5-10 5v-5z" fill="url(#rust)"/>
		<path d="M0-28q6 7 5.5 16v32h-11v-32Q-6-21 0-28z" fill="url(#spine)"/>
		<path d="M0-28q4.5 5 5.4 12H-5.4Q-4.5-23 0-28z" fill="url(#rust)"/>
		<path d="M-5.5 8h11v8h-11z" fill="#c5f04e"/>
		<path d="M-5.5-8h11M-5.5 12h11" stroke="#39414b" stroke-width=".6"/>
	</g>
</defs>
