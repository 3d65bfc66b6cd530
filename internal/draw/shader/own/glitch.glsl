// the signal tears into slices and blocks, and comes back as TO

uniform float strength; // = 1.0; // 0..2 how far the picture is torn
uniform float split; // = 0.012; // 0..0.05 how far red and blue come apart
uniform float slices; // = 14.0; // 2..60 how many slices there are, roughly
uniform float jumps; // = 14.0; // 2..60 how often the damage changes
uniform int seed; // = 0; // 0..100 another pattern

// A number from 0 to 1 for a pair of whole numbers. Little is rounded, so all players agree on it.
float random(float a, float b) {
  float h = fract((a * 389.0 + b * 633.0 + float(seed) * 157.0) / 1024.0);
  h = fract(h * (h * 96.0 + 7.0) + 0.375);
  return fract(h * (h * 61.0 + 17.0));
}

vec4 picture(vec2 p, bool late) {
  p.x = fract(p.x); // what is pushed out of one side comes in at the other
  return late ? getToColor(p) : getFromColor(p);
}

vec4 transition(vec2 uv) {
  // The damage holds still between jumps, and is worst in the middle.
  float jump = floor(progress * jumps);
  float now = (jump + 0.5) / jumps;
  float swell = smoothstep(0.0, 0.4, progress) * smoothstep(1.0, 0.6, progress);
  float damage = strength * swell * mix(0.55, 1.0, random(jump, 1.0));

  // Two rulers that do not line up cut slices of uneven heights. Most of them hardly move.
  float band = floor(uv.y * slices * 0.45 + random(jump, 2.0));
  float slice = band * 7.0 + floor(uv.y * slices + random(jump, 3.0));
  float tear = 2.0 * random(slice, jump + 20.0) - 1.0;
  float line = floor(uv.y * 270.0);
  float fray = step(0.8, abs(tear)) * (random(line, jump) - 0.5);
  vec2 p = uv + damage * vec2(0.16 * pow(abs(tear), 4.0) * sign(tear) + 0.012 * fray, 0.0);

  // A few blocks are lost: they come from elsewhere, in streaks.
  float block = floor(uv.x * 4.0 * ratio + random(slice, jump + 40.0));
  float luck = random(block + 13.0 * jump, slice + 60.0);
  if (luck < 0.12 * damage) {
    p = vec2((floor(p.x * 24.0 * ratio) + 0.5) / (24.0 * ratio), uv.y + 4.0 * luck - 0.24);
  }

  // In the middle, the bands flicker between the two pictures.
  bool late = now > mix(0.25, 0.75, random(band, jump + 80.0));
  vec2 apart = vec2(split * damage * (0.6 + 1.6 * tear * tear) / ratio, 0.0);
  vec3 colour = vec3(picture(p + apart, late).r, picture(p, late).g, picture(p - apart, late).b);

  float scanline = 0.12 * mod(line, 2.0);
  return vec4(colour * (1.0 + damage * (0.06 + 0.3 * tear * tear * tear - scanline)), 1.0);
}
