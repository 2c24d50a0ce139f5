// Goes at the start of vertex(). See crushform.gdshaderinc.
{
	CfDent cf_here = cf_own_dent(VERTEX);
	cf_rest = vec4(VERTEX, CUSTOM0.x);
	cf_rest_normal = NORMAL;
	cf_moved = vec4(cf_here.displacement, cf_here.strain);
	VERTEX += cf_here.displacement;
	NORMAL = normalize(cf_dent_normal(cf_here.gradient, NORMAL));
#ifndef CF_NO_TANGENTS
	TANGENT = normalize(cf_dent_tangent(cf_here.gradient, TANGENT));
	BINORMAL = normalize(cf_dent_tangent(cf_here.gradient, BINORMAL));
#endif
}
