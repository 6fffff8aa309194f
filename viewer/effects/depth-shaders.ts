// The effects that work from the depth buffer. three.js ships no ambient occlusion or height fog for WebGL.

export const SCREEN_VERTEX = `
  varying vec2 at;
  void main() {
    at = uv;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }`;

const COMMON = `
  uniform sampler2D color;
  uniform sampler2D depth;
  uniform mat4 toScreen;
  uniform mat4 fromScreen;
  uniform vec2 pixel;
  varying vec2 at;
  const float GOLDEN_ANGLE = 2.39996;
  bool isSky(vec2 uv) { return texture2D(depth, uv).x == 1.0; }
  vec3 seenAt(vec2 uv) {
    vec4 seen = fromScreen * vec4(vec3(uv, texture2D(depth, uv).x) * 2.0 - 1.0, 1.0);
    return seen.xyz / seen.w;
  }
  /** The ith of some points that fill a disc evenly. */
  vec2 spiral(float i, float count, float turn) {
    float angle = i * GOLDEN_ANGLE + turn;
    return sqrt((i + 0.5) / count) * vec2(cos(angle), sin(angle));
  }`;

/** Screen-space ambient occlusion. Its noise repeats every 4 by 4 pixels, and `SHADING` blurs it out. */
export const OCCLUSION = `${COMMON}
  const float TAPS = 12.0;
  const float REACH = 0.05;
  /** The smaller of the two steps, so that a silhouette does not tilt the normal. */
  vec3 slope(vec3 here, vec2 step) {
    vec3 ahead = seenAt(at + step) - here;
    vec3 behind = here - seenAt(at - step);
    return abs(ahead.z) < abs(behind.z) ? ahead : behind;
  }
  void main() {
    gl_FragColor = vec4(1.0);
    if (isSky(at)) return;
    vec3 here = seenAt(at);
    vec3 normal = normalize(cross(slope(here, vec2(pixel.x, 0.0)), slope(here, vec2(0.0, pixel.y))));
    float meters = 2.0 * REACH * (toScreen * vec4(here, 1.0)).w / toScreen[1][1];
    vec2 cell = mod(floor(gl_FragCoord.xy), 4.0);
    float turn = (cell.x + 4.0 * cell.y) * 2.7489;
    float covered = 0.0;
    for (float i = 0.0; i < TAPS; i++) {
      vec2 uv = at + floor(spiral(i, TAPS, turn) * REACH / pixel.y + 0.5) * pixel;
      vec3 toward = seenAt(clamp(uv, pixel * 0.5, 1.0 - pixel * 0.5)) - here;
      float span = max(length(toward), 1e-6);
      covered += max(dot(normal, toward) / span - 0.1, 0.0) * (1.0 - smoothstep(meters, 2.0 * meters, span));
    }
    gl_FragColor = vec4(vec3(max(1.0 - 2.6 * covered / TAPS, 0.2)), 1.0);
  }`;

/** Applies the occlusion, and mist whose density falls off exponentially with height. */
export const SHADING = `${COMMON}
  uniform sampler2D occlusion;
  uniform bool isOccluded;
  uniform mat4 toWorld;
  uniform vec3 mistColor;
  /** Density, base and falloff. */
  uniform vec3 mist;
  void main() {
    gl_FragColor = texture2D(color, at);
    if (isOccluded && !isSky(at)) {
      float open = 0.0;
      for (float y = -2.0; y < 2.0; y++)
        for (float x = -2.0; x < 2.0; x++) open += texture2D(occlusion, at + vec2(x, y) * pixel).r;
      gl_FragColor.rgb *= open / 16.0;
    }
    if (mist.x == 0.0) return;
    vec3 sight = mat3(toWorld) * seenAt(at);
    float climb = clamp(sight.y / mist.z, -40.0, 40.0);
    float thinning = abs(climb) < 1e-3 ? 1.0 : (1.0 - exp(-climb)) / climb;
    float atEye = exp(clamp((mist.y - toWorld[3].y) / mist.z, -40.0, 40.0));
    gl_FragColor = mix(vec4(mistColor, 1.0), gl_FragColor, exp(-mist.x * atEye * thinning * length(sight)));
  }`;

/** Gathers from a disc as wide as the circle of confusion. Sharp things in front keep their edges. */
export const DEPTH_OF_FIELD = `${COMMON}
  uniform float focus;
  /** The blur's radius at infinity, as a share of the picture's height. */
  uniform float blur;
  const float TAPS = 40.0;
  const float WIDEST = 0.02;
  float confusion(float distance) { return min(blur * abs(1.0 - focus / distance), WIDEST); }
  void main() {
    float distance = -seenAt(at).z;
    float radius = confusion(distance);
    vec4 sum = texture2D(color, at);
    float weights = 1.0;
    for (float i = 0.0; i < TAPS; i++) {
      vec2 offset = spiral(i, TAPS, 0.0) * radius;
      vec2 uv = at + offset * vec2(pixel.x / pixel.y, 1.0);
      float other = -seenAt(uv).z;
      float weight = other < distance ? step(length(offset), confusion(other) + pixel.y) : 1.0;
      sum += weight * texture2D(color, uv);
      weights += weight;
    }
    gl_FragColor = sum / weights;
  }`;

/** The last pass: it tone-maps to the canvas, and writes the depth that the grid and guides are tested against. */
export const FINISH = `${COMMON}
  /** A plain background goes in last, because three.js does not tone-map one either. */
  uniform vec4 background;
  void main() {
    gl_FragColor = texture2D(color, at);
    gl_FragColor.a = min(gl_FragColor.a, 1.0);
    gl_FragDepth = texture2D(depth, at).x;
    #include <tonemapping_fragment>
    gl_FragColor += background * (1.0 - gl_FragColor.a);
    #include <colorspace_fragment>
  }`;
