// the camera whips from one picture to the next, in a blur

uniform vec2 direction; // = vec2(-1.0, 0.0); // -1..1 which way the pictures go: left, right, up or down
uniform float blur; // = 0.22; // 0..1 how long the streaks are at full speed, in stages
uniform float stretch; // = 2.5; // 1..4 how far the pictures are drawn out at full speed
uniform float snap; // = 3.0; // 1..6 how suddenly it gets to full speed
uniform int samples; // = 5; // 2..32 more give less grain, and take longer

vec4 transition(vec2 uv) {
  // TO lies beside FROM, one stage away.
  vec2 way = abs(direction.x) >= abs(direction.y) ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
  if (dot(way, direction) > 0.0) way = -way;

  float early = pow(progress, snap);
  float gone = early / (early + pow(1.0 - progress, snap));
  float speed = 4.0 * gone * (1.0 - gone);
  float squeeze = 1.0 / mix(1.0, stretch, pow(speed, 5.0));
  vec2 p = uv + way * (gone + dot(uv - 0.5, way) * (squeeze - 1.0));

  // Neighbouring pixels look at different moments, so that a few samples make a smooth streak.
  float count = clamp(float(samples), 1.0, 32.0);
  float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
  vec2 pace = way * blur * speed * squeeze / count;
  p += pace * (dither - 0.5 * count);

  vec3 sum = vec3(0.0);
  for (int i = 0; i < 32; i++) {
    if (float(i) >= count) break;
    sum += dot(p, way) < dot(0.5 + 0.5 * way, way) ? getFromColor(p).rgb : getToColor(p - way).rgb;
    p += pace;
  }
  return vec4(sum / count, 1.0);
}
