// How a surface scatters light: glTF's metal, varnished paint and glass, all with GGX microfacets. Directions
// have length 1 and point away from the surface. `normal` points out of the object, from whichever side it is
// seen.
#pragma once
#include <runcl/random.h>
#include <runcl/ray.h>

typedef struct {
    float3 color;
    float metalness, roughness, transmission; // each from 0 to 1
    float ior;                                // 1 leaves paint without varnish
} rc_bsdf;

// What passes between the eye's direction and the light's.
typedef struct {
    float3 value;  // the BSDF times the cosine of the light's direction
    float density; // with which rc_bsdf_sample gives that direction, per solid angle
} rc_scattering;

// The share of light that one way of sampling keeps where another could find it too: Veach's power heuristic.
static inline float rc_mis_weight(float density, float other) {
    if (!(density > 0)) return 0;
    float ratio = fmin(other / density, 1e15f);
    return 1 / (1 + ratio * ratio);
}

// The density of microfacets with this normal. `alpha` is the square of the roughness.
static inline float rc_ggx_density(float3 normal, float3 facet, float alpha) {
    float3 aside = cross(normal, facet);
    float cosine = dot(normal, facet), spread = dot(aside, aside) / alpha + alpha * cosine * cosine;
    return cosine > 0 ? 1 / (M_PI_F * spread * spread) : 0;
}

// Smith's share of the microfacets that a direction with this cosine can see.
static inline float rc_ggx_visible(float cosine, float alpha) {
    cosine = fabs(cosine);
    return 2 * cosine / (cosine + sqrt(alpha * alpha + (1 - alpha * alpha) * cosine * cosine));
}

// A microfacet, as likely as it looks large from `eye`, by the spherical caps of Dupuy and Benyoub (2023).
static inline float3 rc_ggx_sample(float2 u, float3 normal, float3 eye, float alpha) {
    float3 stretched = normalize(mix(dot(eye, normal) * normal, eye, alpha));
    float3 half_way = stretched + rc_sample_cone(u, normal, -dot(stretched, normal));
    return normalize(mix(fmax(dot(half_way, normal), 1e-7f) * normal, half_way, alpha));
}

// The surface as the eye meets it.
typedef struct {
    float3 normal; // on the eye's side
    float alpha, cosine;
    float ratio;         // the index of refraction on the eye's side over that on the other
    float paint, glass;  // their shares
    float paint_chance;  // with which a direction is drawn for the paint
    float under_varnish; // the share of the eye's light that reaches the paint
} rc__facing;

static inline rc__facing rc__face(rc_bsdf bsdf, float3 normal, float3 eye) {
    rc__facing f;
    bool is_inside = dot(normal, eye) < 0;
    f.normal = is_inside ? -normal : normal;
    f.cosine = fmax(dot(f.normal, eye), 1e-6f);
    f.alpha = clamp(bsdf.roughness * bsdf.roughness, 1e-3f, 1.0f); // floats hold no sharper peak
    f.glass = (1 - bsdf.metalness) * bsdf.transmission;
    f.paint = 1 - bsdf.metalness - f.glass;
    float ior = fmax(bsdf.ior, f.glass > 0 ? 1.01f : 1.0f);
    f.ratio = is_inside && f.glass > 0 ? ior : 1 / ior;
    float gloss = ior > 1 ? rc_fresnel(-eye, f.normal, 1 / ior) : 0;
    f.under_varnish = 1 - gloss;
    // Faint gloss is drawn more often than is due, which makes it less grainy.
    float for_paint = f.paint * f.under_varnish * fmax(bsdf.color.x, fmax(bsdf.color.y, bsdf.color.z));
    f.paint_chance = for_paint / (for_paint + bsdf.metalness + f.glass + f.paint * 3 * gloss + 1e-20f);
    return f;
}

// The chance that a microfacet which is drawn reflects, given its Fresnel term.
static inline float rc__mirror_chance(rc_bsdf bsdf, rc__facing f, float gloss) {
    float passing = f.glass * (1 - gloss);
    return passing > 0 ? 1 - passing / (passing + bsdf.metalness + (1 - bsdf.metalness) * gloss) : 1;
}

static inline rc_scattering rc_bsdf_evaluate(rc_bsdf bsdf, float3 normal, float3 eye, float3 light) {
    rc__facing f = rc__face(bsdf, normal, eye);
    float cosine = dot(f.normal, light);
    bool is_through = cosine < 0;
    float3 sum = is_through ? eye * f.ratio + light : eye + light;
    float squared = fmax(dot(sum, sum), 1e-20f);
    float3 facet = sum * copysign(rsqrt(squared), dot(sum, f.normal));
    float to_eye = dot(facet, eye), to_light = dot(facet, light);
    float gloss = f.ratio == 1 ? 0 : rc_fresnel(-eye, facet, f.ratio);
    float mirror_chance = rc__mirror_chance(bsdf, f, gloss);

    // The density of the light's direction, if the facet is drawn and then sends the ray that way.
    float by_facet = rc_ggx_density(f.normal, facet, f.alpha) * rc_ggx_visible(f.cosine, f.alpha) / f.cosine;
    by_facet *= is_through ? to_eye * -to_light / squared : 0.25f;
    if (!(to_eye > 0 && (to_light < 0) == is_through)) by_facet = 0;

    float grazing = 1 - fmin(to_eye, 1.0f);
    float3 metal = mix(bsdf.color, (float3)(1), grazing * grazing * grazing * grazing * grazing); // Schlick
    float3 passed = is_through ? f.glass * (1 - gloss) * sqrt(bsdf.color) // a ray crosses glass twice
                               : bsdf.metalness * metal + (1 - bsdf.metalness) * gloss;
    rc_scattering result;
    result.value = passed * (by_facet * rc_ggx_visible(cosine, f.alpha));
    result.density = (1 - f.paint_chance) * by_facet * (is_through ? 1 - mirror_chance : mirror_chance);
    if (is_through) return result;

    // Paint gets what the varnish lets in and out. The fit for the varnish's mean is Kulla and Conty's
    // (2017).
    float ior = fmax(f.ratio, 1 / f.ratio), mean_gloss = (ior - 1) / (4.08567f + 1.00071f * ior);
    float let_out = ior > 1 ? (1 - rc_fresnel(-light, f.normal, 1 / ior)) / (1 - mean_gloss) : 1;
    result.value += bsdf.color * (f.paint * f.under_varnish * let_out * cosine / M_PI_F);
    result.density += f.paint_chance * cosine / M_PI_F;
    return result;
}

// A direction for the light, from three uniform numbers, or (0, 0, 0) if the ray is lost among the
// microfacets. A path then carries on with value / density of rc_bsdf_evaluate.
static inline float3 rc_bsdf_sample(rc_bsdf bsdf, float3 normal, float3 eye, float2 u, float choice) {
    rc__facing f = rc__face(bsdf, normal, eye);
    if (choice < f.paint_chance) return rc_sample_cosine(u, f.normal);
    float3 facet = rc_ggx_sample(u, f.normal, eye, f.alpha);
    float gloss = f.ratio == 1 ? 0 : rc_fresnel(-eye, facet, f.ratio);
    bool is_through = choice - f.paint_chance >= (1 - f.paint_chance) * rc__mirror_chance(bsdf, f, gloss);
    float3 light = is_through ? rc_refract(-eye, facet, f.ratio) : rc_reflect(-eye, facet);
    return (dot(light, f.normal) < 0) == is_through ? light : (float3)(0);
}
