// Package vec is the arithmetic of 3D drawing. Every sum of products goes through Mad or
// Cross, which round alike on all processors.
package vec

import "math"

// A Vec is a point or a direction. X goes right, y down and z away.
type Vec struct{ X, Y, Z float64 }

// Minus returns v - w.
func (v Vec) Minus(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Plus returns v + times*w.
func (v Vec) Plus(times float64, w Vec) Vec {
	return Vec{Mad(times, w.X, v.X), Mad(times, w.Y, v.Y), Mad(times, w.Z, v.Z)}
}

// Times returns n*v.
func (v Vec) Times(n float64) Vec { return Vec{float64(v.X * n), float64(v.Y * n), float64(v.Z * n)} }

// Dot returns the scalar product.
func (v Vec) Dot(w Vec) float64 { return Mad(v.X, w.X, Mad(v.Y, w.Y, float64(v.Z*w.Z))) }

// Cross returns the vector product.
func (v Vec) Cross(w Vec) Vec {
	return Vec{Cross(v.Y, v.Z, w.Y, w.Z), Cross(v.Z, v.X, w.Z, w.X), Cross(v.X, v.Y, w.X, w.Y)}
}

// Unit returns v at a length of 1, or the zero vector as it is.
func (v Vec) Unit() Vec {
	length := math.Sqrt(v.Dot(v))
	if length == 0 {
		return v
	}
	return Vec{v.X / length, v.Y / length, v.Z / length}
}

// A Plane is a value that is linear over the screen: what it is at one point, and its change per pixel.
type Plane struct{ At, PerX, PerY float64 }

// Away returns the value at an offset from the plane's own point.
func (p Plane) Away(x, y float64) float64 { return Mad(p.PerX, x, Mad(p.PerY, y, p.At)) }

// Steepness returns the most that the value changes across a pixel.
func (p Plane) Steepness() float64 { return math.Abs(p.PerX) + math.Abs(p.PerY) }

// Mad returns a*b + c, rounded twice.
func Mad(a, b, c float64) float64 { return float64(a*b) + c }

// Cross returns the cross product of two vectors in a plane.
func Cross(ax, ay, bx, by float64) float64 { return float64(ax*by) - float64(ay*bx) }

// Half returns n/2.
func Half(n int) float64 { return float64(float64(n) / 2) }

// Clamp turns NaN into low.
func Clamp(v, low, high float64) float64 {
	switch {
	case v > high:
		return high
	case v > low:
		return v
	}
	return low
}
