// Draws white if every assertion holds, and else the number of the first line that fails.

int failed = 0;
#define ASSERT(holds) if (!(holds) && failed == 0) failed = __LINE__

// These are 1, but only each pixel knows it, so the code that uses them is really run.
float one;
int unit;

#define TWICE(x) ((x) + (x))
#define APPLY(f, x) f(x)
#define ALIAS TWICE
#define NOTHING()
#define LONG_SUM(a, b) \
  (a + b)
#define GONE 1
#undef GONE
#if defined(GONE) || !defined TWICE || (1 << 3) % 5 != 3 || (~0 & 6 | 1 ^ 3) != 6
#error the wrong branch
#elif 2 + 3 * 4 == 14 && -1 < +0
#  if 0
#    if 1
       this is skipped
#    else
       and so is this
#    endif
#  else
const int BRANCH = 2;
#  endif
#else
const int BRANCH = 3;
#endif
#pragma optimize(on)
#

void macros() {
  ASSERT(BRANCH == 2);
  ASSERT(TWICE(TWICE(unit)) == 4 && APPLY(TWICE, 3) == 6 && ALIAS(5) == 10 NOTHING());
  ASSERT(LONG_SUM(max(1, 2), 3) == 5);
  int self = 3, TWICE = 7;
#define self (self + 1)
  ASSERT(TWICE(self) == 8 && TWICE == 7);
}

void numbers() {
  ASSERT(010 == 8 && 0x1F == 31 && 0X1e+1 == 31 && 1e2 == 100. && .5E-1 == 0.05 && 1.5f == 1.5);
  ASSERT(7 * unit / 2 == 3 && -7 * unit / 2 == -3 && 7 * unit % 4 == 3 && 7 / 2. == 3.5 && 1 / 2 * 2. == 0.);
  ASSERT(int(-2.7 * one) == -2 && bool(.1 * one) && !bool(0 * unit) && float(true) == 1. && int(vec2(3.5, 4)) == 3);
  ASSERT(2 + 3 * 4 - 6 / 2 == 11 && 8 - 3 - 2 == 3 && - -unit == 1 && (true ^^ one > 0.) == false);
  ASSERT((false ? 1 : true ? 2 : 3) == 2 && (unit > 0 ? 1 : 2.5) == 1. && (1, 2) == 2);
  int i = unit, j;
  j = i++; ASSERT(j == 1 && i == 2);
  j = --i; ASSERT(j == 1 && i == 1);
  j = i += 6; j /= 2; i %= 4; ASSERT(j == 3 && i == 3);
}

void vectors() {
  vec4 v = vec4(vec2(1, 2), 3, ivec2(4, 5)) * one;
  ASSERT(v.wzyx == vec4(4, 3, 2, 1) && v.rrb == v.ssp && v.zw.y == 4. && v[unit] == 2. && v.wzy[unit] == 3.);
  v.zx = v.xz; ASSERT(v == vec4(3, 2, 1, 4));
  v.wzyx.xy += 10; v[unit]--; ASSERT(v == vec4(3, 1, 11, 14));
  ASSERT(6. / vec2(2, 3) == vec2(3, 2) && ivec2(7, 9) / 2 == ivec2(3, 4) && ivec2(1, 2) * .5 == vec2(.5, 1));
  ASSERT(vec3(v) != vec3(3) && bvec2(v.x, 0) == bvec2(true, false));
}

void matrices() {
  mat2 m = mat2(1, 2, 3, 4) * one;
  ASSERT(m[1] == vec2(3, 4) && m[0][unit] == 2. && vec4(m) == vec4(1, 2, 3, 4));
  ASSERT(m * vec2(1, 10) == vec2(31, 42) && vec2(1, 10) * m == vec2(21, 43));
  ASSERT(m * mat2(0, 1, 1, 1) == mat2(3, 4, 4, 6) && m + 1. == mat2(2, 3, 4, 5) && m / m == mat2(1, 1, 1, 1));
  ASSERT(mat3(m) == mat3(1, 2, 0, 3, 4, 0, 0, 0, 1) && mat2(mat4(2)) == mat2(2, 0, 0, 2));
  vec2 v = vec2(1, 10);
  v *= m; m[unit].x = 9.; m *= m; ASSERT(v == vec2(21, 43) && m == mat2(19, 10, 45, 34));
}

const int COUNT = int(pow(2., 2.)) - ivec2(0, 1).y;
const float TABLE[] = float[](5., 6., 7.);
struct Point { vec2 at; int marks[2]; };
struct Path { Point points[COUNT]; bool closed; } path;

float[3] doubled(float list[3]) {
  for (int i = 0; i < list.length(); i++) list[i] *= 2.;
  return list;
}

void aggregates() {
  for (int i = 0; i < COUNT; i++) path.points[i] = Point(vec2(i, -i), int[2](i, 10 * i));
  path.closed = false;
  Path copy = path;
  copy.points[unit + 1].marks[unit] += 5;
  ASSERT(copy != path && copy.points[2].marks[1] == 25 && copy.points[unit] == path.points[1]);
  ASSERT(TABLE[unit] == 6. && doubled(TABLE)[2 * unit] == 14. && doubled(TABLE) == float[3](10., 12., 14.));
  int at = 0;
  vec2[2] pair = vec2[2](vec2(0), vec2(0));
  pair[at++].y += 3.; ASSERT(at == 1 && pair[0] == vec2(0, 3));
}

int calls = 0;
bool count(bool result) { calls++; return result; }
int which(float x) { return 1; }
int which(int x) { return 2; }
int which(vec2 x);
int none(void) { return which(vec2(0)); }
int which(vec2 x) { return 3; }
void swap(inout float a, inout float b) { float t = a; a = b; b = t; }
void split(const in highp float x, out float whole, out vec2 rest) {
  whole = floor(x);
  rest = vec2(0);
  if (whole == x) return;
  rest = vec2(x - whole, 1);
}

void functions() {
  ASSERT(which(1.) == 1 && which(unit) == 2 && none() == 3);
  vec4 v = vec4(1, 2, 3, 4);
  swap(v[unit], v.w); ASSERT(v == vec4(1, 4, 3, 2));
  split(2.5 * one, v.x, v.wz); ASSERT(v == vec4(2, 4, 1, .5));
  split(3. * one, v.x, v.wz); ASSERT(v == vec4(3, 4, 0, 0));
  bool b = one < 0. && count(true);
  b = one > 0. || count(true);
  b = one > 0. ? b : count(true); ASSERT(calls == 0);
  b = count(one > 0.) && count(false); ASSERT(calls == 2 && !b);
  float x = one;
  { float x = x + 1.; ASSERT(x == 2.); }
  ASSERT(x == 1.);
}

int firstProduct(int limit, int wanted) {
  for (int i = 1; i < limit; i++)
    for (int j = i; j < limit; j++)
      if (i * j == wanted) return 100 * i + j;
  return -1;
}

void loops() {
  int sum = 0, i = 0;
  for (int i = 0; i < 10; i++) { if (i == 2 * unit) continue; if (i == 5 * unit) break; sum += i; }
  ASSERT(sum == 8);
  do { if (++i < 3 * unit) continue; sum++; } while (i < 4 * unit); ASSERT(i == 4 && sum == 10);
  do i++; while (false); ASSERT(i == 5);
  while (bool more = i < 9 * unit) i += more ? 1 : 100; ASSERT(i == 9);
  for (;;) if (++i > 500 * unit) break; ASSERT(i == 501);
  int a = 0, b = 1;
  for (i = 0; i < 20 * unit; i++) { int t = a; a = b; b += t; } ASSERT(a == 6765);
  for (i = 0, sum = 0; i < 5000; ++i) sum += unit; ASSERT(sum == 5000);
  ASSERT(firstProduct(9 * unit, 35) == 507 && firstProduct(9, 35 * unit) == 507 && firstProduct(5 * unit, 35) == -1);
  if (unit > 5) for (;;) {}
  if (unit == 1) if (unit == 2) i = 1; else i = 2; ASSERT(i == 2);
}

vec4 transition(vec2 uv) {
  one = step(-.1, getFromColor(uv).r - getFromColor(uv).r * uv.x);
  unit = int(one);
  macros(); numbers(); vectors(); matrices(); aggregates(); functions(); loops();
  return failed == 0 ? vec4(1) : vec4(vec3(failed / 256, failed % 256, 0) / 255., 1);
}
