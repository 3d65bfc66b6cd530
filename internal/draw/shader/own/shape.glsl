// TO opens through a picture's outline, such as a logo's, or else through a star

uniform sampler2D picture; // its alpha, or else its brightness, is the opening
uniform float size; // = 0.6; // 0.1..1 how much of the stage it takes up before it rushes open
uniform float hold; // = 0.35; // 0.1..0.9 the progress at which it starts to
uniform float paint; // = 0.0; // 0..1 how much of its own colour it keeps until then
uniform float rim; // = 0.7; // 0..1 how bright its edge is
uniform float dim; // = 0.35; // 0..1 how much FROM darkens around it

// fxdemo sets these, and another player leaves their defaults. Lengths are in the picture's longer side.
uniform vec2 resolution; // = vec2(1920.0, 1080.0)
uniform vec2 pictureResolution; // = vec2(1.0)
uniform sampler2D pictureOutline;
uniform vec3 pictureCore; // = vec3(0.0); // the centre and the radius of a disc that is all solid

// How far a point is inside a star with five rounded points.
float star(vec2 p) {
  const vec2 FIRST = vec2(0.809017, -0.587785), SECOND = vec2(-0.809017, -0.587785);
  p.x = abs(p.x);
  p -= 2.0 * max(dot(p, FIRST), 0.0) * FIRST;
  p -= 2.0 * max(dot(p, SECOND), 0.0) * SECOND;
  p = vec2(abs(p.x), p.y - 0.47); // from the tip of one point
  const vec2 SIDE = vec2(0.438371, -0.898794);
  float beyond = dot(p, vec2(-SIDE.y, SIDE.x));
  return 0.03 - (dot(p, SIDE) > 0.0 ? beyond : length(p));
}

// How far a point is inside the picture's outline, which ends with the picture.
float outline(vec2 p, vec2 extent) {
  vec4 code = texture2D(pictureOutline, p / extent + 0.5);
  vec2 margin = 0.5 * extent - abs(p);
  float inside = code.r + code.g / 255.0 - 0.5;
  return min(inside, min(margin.x, margin.y));
}

vec4 transition(vec2 uv) {
  bool given = pictureCore.z > 0.0;
  vec2 stage = vec2(ratio, 1.0);
  vec2 extent = given ? pictureResolution / max(pictureResolution.x, pictureResolution.y) : vec2(1.0);
  vec2 core = given ? (pictureCore.xy - 0.5) * extent : vec2(0.0);
  float radius = given ? pictureCore.z : 0.22;

  // It pops up and drifts closer. Then the camera dives into its core, until that covers the stage.
  float pop = 1.0 - pow(1.0 - min(progress / (0.8 * hold), 1.0), 3.0);
  float dive = pow(clamp((progress - hold) / (1.0 - hold), 0.0, 1.0), 2.0);
  float shown = size * min(stage.x / extent.x, stage.y / extent.y) * pop * (1.0 + 0.2 * (progress - hold));
  float scale = shown * pow(max(0.6 * length(stage) / (radius * shown), 1.0), dive);
  vec2 anchor = core * shown * (1.0 - dive);
  vec2 p = ((uv - 0.5) * stage - anchor) / scale + core;

  float inside = (given ? outline(p, extent) : star(p)) * scale * resolution.y; // in pixels
  float soft = 0.7 + 0.0003 * scale * resolution.y * dive; // it goes out of focus as it comes near
  float open = smoothstep(-soft, soft, inside);

  vec3 behind = getToColor(uv).rgb;
  if (given) {
    behind = mix(behind, texture2D(picture, p / extent + 0.5).rgb, paint * smoothstep(0.25, 0.0, dive));
  }
  vec3 colour = mix(getFromColor(uv).rgb * (1.0 - dim * smoothstep(0.0, hold, progress)), behind, open);

  float width = 0.002 * resolution.y + soft;
  float line = smoothstep(width, 0.0, abs(inside + 0.5 * width)) * pop * smoothstep(1.0, 0.6, dive);
  return vec4(mix(colour, vec3(1.0), rim * line), 1.0);
}
