// Each triangle is a shard, which flies, slides to a stop on a level floor, and at last shrinks away. A vertex holds its
// shard's number and its corner's.
shader_type spatial;
render_mode cull_disabled;

#include "crushform/noise.gdshaderinc"

uniform vec3 half_along;
uniform vec3 half_across;
uniform vec3 normal;
uniform vec3 velocity;
uniform float speed_mps;
uniform float size_m;
uniform int count;
uniform int seed;
uniform float floor_y;
uniform float age_s;
uniform float life_s;

const float GRAVITY = 9.81;
const float SLOWING_PER_S = 7.0;

// From -1 to 1.
vec3 dice(int shard, int throw_) {
	return 2.0 * cf_random(ivec3(shard, throw_, seed)) - 1.0;
}

void vertex() {
	int shard = int(VERTEX.x);
	vec3 place = dice(shard, 0);
	vec3 shares = 0.5 + 0.5 * dice(shard, 1);
	vec3 start = half_along * place.x + half_across * place.y;
	vec3 launch = velocity + normalize(normal + 0.55 * dice(shard, 2)) * speed_mps * (0.1 + 0.9 * shares.x * shares.y);
	float landing_s = (launch.y + sqrt(launch.y * launch.y + 2.0 * GRAVITY * max(start.y - floor_y, 0.0))) / GRAVITY;
	float flown_s = min(age_s, landing_s);
	float slid_s = (1.0 - exp(-SLOWING_PER_S * (age_s - flown_s))) / SLOWING_PER_S;
	vec3 middle = start + launch * (flown_s + 0.7 * slid_s);
	middle.y = max(start.y + (launch.y - 0.5 * GRAVITY * flown_s) * flown_s, floor_y + 0.3 * size_m);

	vec3 turn = dice(shard, 3);
	vec3 facing = age_s < landing_s ? sin(turn * (3.0 + 25.0 * age_s)) : vec3(0.35 * turn.x, 1.0, 0.35 * turn.z);
	NORMAL = normalize(facing + 0.001);
	vec3 across = normalize(cross(NORMAL, vec3(0.9, 0.1, 0.4)));
	float angle = 3.0 * place.z + 2.1 * VERTEX.y + 0.6 * turn[int(VERTEX.y)];
	// Most are crumbs, and a few are clumps that held together.
	float size = 0.7 * size_m * (0.55 + 1.6 * pow(shares.z, 4.0)) * clamp(life_s - age_s, 0.0, 1.0) * float(shard < count);
	VERTEX = middle + size * (across * cos(angle) - cross(NORMAL, across) * sin(angle));
}

void fragment() {
	ALBEDO = vec3(0.55, 0.62, 0.6);
	METALLIC = 0.6;
	ROUGHNESS = 0.2;
}
