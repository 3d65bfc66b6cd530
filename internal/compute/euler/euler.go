// Package euler converts between rotations and the three angles that name them.
//
// Angles are in degrees, and apply about x (to the right), then y (down), then
// z (away). Here, as in all that is drawn, every product that feeds a sum is wrapped in
// float64(): that stops fused multiply-add, so all processors give equal bytes.
package euler

import "math"

// A Rotation is a matrix, by rows.
type Rotation [3][3]float64

// FromAngles returns the rotation in which x=90 brings the top to the front,
// y=90 brings the right side to the front, and positive z is clockwise.
func FromAngles(x, y, z float64) Rotation {
	sx, cx := Sincos(x)
	sy, cy := Sincos(y)
	sz, cz := Sincos(z)
	return Rotation{{1, 0, 0}, {0, cx, -sx}, {0, sx, cx}}.
		Then(Rotation{{cy, 0, sy}, {0, 1, 0}, {-sy, 0, cy}}).
		Then(Rotation{{cz, -sz, 0}, {sz, cz, 0}, {0, 0, 1}})
}

// Sincos drops the last bits, which differ between processors. That also makes
// right angles exact.
func Sincos(degrees float64) (sin, cos float64) {
	const grid = 1 << 30
	sin, cos = math.Sincos(math.Mod(degrees, 360) * (math.Pi / 180))
	return math.Round(sin*grid) / grid, math.Round(cos*grid) / grid
}

// Apply returns a point after the rotation.
func (r Rotation) Apply(x, y, z float64) (turned [3]float64) {
	for i, row := range r {
		turned[i] = float64(row[0]*x) + float64(row[1]*y) + float64(row[2]*z)
	}
	return turned
}

// Then returns the rotation that is r followed by next.
func (r Rotation) Then(next Rotation) (both Rotation) {
	for column := range 3 {
		for row, value := range next.Apply(r[0][column], r[1][column], r[2][column]) {
			both[row][column] = value
		}
	}
	return both
}

// Angles is the inverse of FromAngles.
func (r Rotation) Angles() (x, y, z float64) {
	const degree = math.Pi / 180
	cosY := math.Hypot(r[0][0], r[1][0])
	y = math.Atan2(-r[2][0], cosY) / degree
	if cosY < 1e-6 { // x and z are then one axis
		return math.Atan2(-r[1][2], r[1][1]) / degree, y, 0
	}
	return math.Atan2(r[2][1], r[2][2]) / degree, y, math.Atan2(r[1][0], r[0][0]) / degree
}
