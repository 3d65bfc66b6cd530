// warm light leaks across the film, and leaves TO behind it

uniform vec3 colour; // = vec3(1.0, 0.27, 0.07); // 0..1 of the light where it is faint; it burns to white
uniform float strength; // = 1.0; // 0..3 how bright the light is
uniform float angle; // = 15.0; // -180..180 which way it travels, in degrees from rightwards
uniform float seed; // = 0.0; // 0..10 another pattern

float bell(float x) {
  return exp(-min(x * x, 12.0));
}

// A soft patch of light. As a product of two bells, it costs one multiplication a pixel.
float glow(vec2 uv, vec2 centre, vec2 size) {
  return bell((uv.x - centre.x) / size.x) * bell((uv.y - centre.y) / size.y);
}

vec4 transition(vec2 uv) {
  vec2 way = vec2(cos(radians(angle)), sin(radians(angle)));
  vec2 side = vec2(-way.y, way.x);
  float swell = smoothstep(0.0, 0.35, progress) * smoothstep(1.0, 0.65, progress);
  float travel = 1.7 * (progress - 0.5);
  float drift = 3.0 * progress + seed;

  // A hot core, a wide glow that runs ahead of it, and an ember that lags.
  float core = glow(uv, 0.5 + way * travel + side * 0.3 * cos(drift), vec2(0.3, 0.55));
  float haze = glow(uv, 0.5 + way * (0.7 * travel + 0.1) - side * 0.25 * cos(drift), vec2(0.5, 0.7));
  float ember = glow(uv, 0.5 + way * (1.2 * travel - 0.5) - side * 0.45, vec2(0.22, 0.4));

  // The gap that lets the light in is uneven, which draws it into shafts.
  float along = dot(uv - 0.5, way) - travel;
  float shafts = 1.0 + 0.22 * sin(13.0 * along + 2.0 * drift) + 0.08 * sin(31.0 * along - drift);

  vec3 light = (colour * (4.0 * core + 1.5 * haze) + 1.3 * pow(core, 3.0)) * shafts + colour.rbg * 1.6 * ember;
  light *= strength * swell;

  // The pictures change where the light is brightest.
  float share = smoothstep(0.35, -0.35, along - 0.6 * travel);
  vec3 film = mix(getFromColor(uv), getToColor(uv), share).rgb;

  // Light only adds. It lifts the highlights first, and each channel levels off towards white.
  return vec4(1.0 - (1.0 - film) * exp(-light * (0.55 + 0.8 * film)), 1.0);
}
