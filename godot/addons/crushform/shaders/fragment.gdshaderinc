// Goes at the end of fragment(). See crushform.gdshaderinc.
{
	CfSurface cf_surface = CfSurface(ALBEDO, METALLIC, ROUGHNESS, 0.0, 0.0, 1.0);
	float cf_opacity = 1.0;
	float cf_outside = cf_rest.w;
#ifdef CF_ALPHA
	cf_opacity = ALPHA;
#endif
#ifdef CF_CLEARCOAT
	cf_surface.clear_coat = CLEARCOAT;
	cf_surface.clear_coat_roughness = CLEARCOAT_ROUGHNESS;
#endif
	// The Compatibility renderer hands over the color as it is stored, and makes it linear afterward.
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	cf_surface.base_color = pow(max(ALBEDO, 0.0), vec3(2.2));
#endif
	mat3 cf_to_view = mat3(VIEW_MATRIX) * mat3(MODEL_MATRIX);
	vec3 cf_normal = NORMAL * cf_to_view;
	float cf_pixel_m = sqrt(length(cross(dFdx(cf_rest.xyz), dFdy(cf_rest.xyz))));
	CfPoint cf_point = CfPoint(cf_rest.xyz, normalize(FRONT_FACING ? cf_rest_normal : -cf_rest_normal), cf_pixel_m, cf_role > 0);
	EMISSION *= cf_damage(cf_surface, cf_normal, cf_opacity, cf_point, cf_moved, cf_outside);
#ifdef CF_DARK_BACK
	if (!FRONT_FACING) {
		cf_surface = CfSurface(vec3(0.03), 0.0, 0.8, 0.0, 0.0, cf_surface.occlusion);
		EMISSION = vec3(0.0);
	}
#endif
	NORMAL = cf_to_view * cf_normal;
	// No shadow map resolves a fold, so its hollow is darkened in direct light too.
	ALBEDO = cf_surface.base_color * mix(1.0, cf_surface.occlusion, 0.7);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	ALBEDO = pow(max(ALBEDO, 0.0), vec3(1.0 / 2.2));
#endif
	METALLIC = cf_surface.metallic;
	ROUGHNESS = cf_surface.roughness;
	AO *= cf_surface.occlusion;
#ifdef CF_ALPHA
	ALPHA = cf_opacity;
#endif
#ifdef CF_CLEARCOAT
	CLEARCOAT = cf_surface.clear_coat;
	CLEARCOAT_ROUGHNESS = cf_surface.clear_coat_roughness;
#endif
}
