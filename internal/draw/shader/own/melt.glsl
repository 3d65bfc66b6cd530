// FROM softens and runs, as TO pours down over it in wet drips

uniform float drips; // = 7.0; // 2..30 how many there are, in a width equal to the stage's height
uniform float reach; // = 0.55; // 0..1 how far the longest run ahead
uniform float sag; // = 0.5; // 0..1 how much FROM runs
uniform float gloss; // = 0.7; // 0..1 how wet it looks
uniform int seed; // = 0; // 0..100 another pattern

uniform vec2 resolution; // = vec2(1920.0, 1080.0)

// A number from 0 to 1 for a whole number.
float random(float a) {
  float h = fract((a * 389.0 + float(seed) * 157.0) / 1024.0);
  h = fract(h * (h * 96.0 + 7.0) + 0.375);
  return fract(h * (h * 61.0 + 17.0));
}

float noise(float x) {
  return mix(random(floor(x)), random(floor(x) + 1.0), smoothstep(0.0, 1.0, fract(x)));
}

// The lesser of two distances, with the corner between their shapes filled in.
float flowTogether(float a, float b, float radius) {
  float near = max(radius - abs(a - b), 0.0);
  return min(a, b) - near * near * (0.25 / radius);
}

// How far a point is outside the paint. Lengths are in the stage's height, and y points down.
float outside(vec2 p) {
  float pace = progress * (0.35 + 0.65 * progress);
  float level = mix(-0.5 / drips - 0.02, 1.0, pace);
  float distance = p.y - level - 0.2 * pace * noise(0.4 * drips * p.x + 70.0);
  for (float i = -1.0; i <= 1.0; i++) {
    float drip = floor(p.x * drips) + i;
    float x = (drip + mix(0.3, 0.7, random(drip))) / drips;
    float eager = random(drip + 200.0);
    float tip = level + reach * mix(0.2, 1.0, eager * eager) * smoothstep(-0.05, 0.65, progress);
    // A drip is a stem that swells towards its round tip.
    float radius = mix(0.14, 0.27, random(drip + 400.0)) / drips * (1.0 - 0.3 * smoothstep(0.0, 1.2 / drips, tip - p.y));
    float stem = length(vec2(p.x - x, max(p.y - tip, 0.0))) - radius;
    distance = flowTogether(distance, stem, 0.45 / drips);
  }
  return distance;
}

vec4 transition(vec2 uv) {
  vec2 p = vec2(uv.x * ratio, 1.0 - uv.y);
  float gap = outside(p);
  float bead = 0.14 / drips; // the width of the paint's rounded edge

  // FROM slumps, and hangs lowest where it is softest.
  float softness = 0.6 + 0.3 * noise(0.4 * drips * p.x + 70.0) + 0.1 * noise(1.3 * drips * p.x + 90.0);
  vec3 under = getFromColor(uv + vec2(0.0, sag * progress * progress * softness * p.y)).rgb;
  under *= 1.0 - 0.4 * smoothstep(1.5 * bead, -0.5 * bead, gap) * smoothstep(0.0, 0.1, progress);

  // A lamp at the upper left glints on the side that faces it, and leaves the other in shade.
  float facing = (outside(p + vec2(-0.002, -0.0005)) - gap) / 0.002;
  float curve = smoothstep(-bead, 0.0, gap);
  float glint = smoothstep(0.3, 0.0, abs(gap / bead + 0.55)) * smoothstep(0.1, 0.9, facing);
  vec3 paint = getToColor(uv).rgb * (1.0 - gloss * curve * (0.3 - 0.25 * facing));
  paint = mix(paint, vec3(1.0), 0.75 * gloss * glint);

  return vec4(mix(under, paint, smoothstep(1.0, -1.0, gap * resolution.y)), 1.0);
}
