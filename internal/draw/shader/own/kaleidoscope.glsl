// mirrors close in to a turning rosette, and open again on TO

uniform float size; // = 0.55; // 0.1..2 from the rosette's centre to its edge, in shorter sides of the stage
uniform float spin; // = 60.0; // -360..360 how far the mirrors turn, in degrees
uniform float sweep; // = 0.35; // 0..1 how far the picture moves under them
uniform float glint; // = 0.25; // 0..1 how much the mirrors' edges show

const vec2 TILE = vec2(2.0, 3.4641016); // hexagons repeat in this rectangle
const vec2 SLOPE = vec2(-0.5, 0.8660254); // across the mirror that lies at 30 degrees
const vec2 INSIDE = vec2(0.7886751, 0.2113249); // the middle of the three mirrors

vec2 mirror(vec2 p, vec2 normal) {
  return p - 2.0 * max(dot(p, normal), 0.0) * normal;
}

// Reflects the plane into one twelfth of a hexagon: the triangle (0, 0), (1, 0), (1, 0.577).
vec2 fold(vec2 p) {
  p = abs(fract(p / TILE + 0.5) - 0.5) * TILE;
  p = mirror(p - 0.25 * TILE, vec2(0.5, 0.8660254)) + 0.25 * TILE;
  p = mirror(p, vec2(-0.8660254, 0.5));
  return mirror(p, SLOPE);
}

vec4 transition(vec2 uv) {
  vec2 stage = vec2(ratio, 1.0) / min(ratio, 1.0);
  float closed = sin(radians(180.0) * progress);

  // At first the whole stage lies between the three mirrors. Then they shrink towards a corner.
  float scale = exp(mix(log(2.0 * INSIDE.y / length(stage)), -log(size), closed));
  vec2 centre = INSIDE * (1.0 - smoothstep(0.0, 0.9, closed));
  float turn = radians(spin) * (progress - 0.5) + 0.6;
  mat2 rotation = mat2(cos(turn), sin(turn), -sin(turn), cos(turn));
  vec2 folded = fold(rotation * ((uv - 0.5) * stage) * scale + centre);

  // What lies between the mirrors is the picture, which slides so that the pattern blooms.
  vec2 p = (folded - mix(centre, INSIDE, closed * closed)) * rotation / scale / stage + 0.5;
  p += closed * closed * sweep * vec2(progress - 0.5, 0.5 * (0.5 - progress));
  p = 1.0 - abs(1.0 - abs(p));

  // TO spreads from the heart of each rosette.
  float share = smoothstep(0.0, 0.5, 6.0 * (progress - 0.37) - folded.x);
  vec3 colour = mix(getFromColor(p), getToColor(p), share).rgb;

  float edge = min(min(folded.y, 1.0 - folded.x), -dot(folded, SLOPE)) / scale;
  float shine = glint * smoothstep(0.0, 0.1, closed) * smoothstep(0.004, 0.0, edge);
  return vec4(mix(colour, vec3(1.0), shine), 1.0);
}
