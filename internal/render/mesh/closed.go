package mesh

// markEnclosed finds the connected surfaces that are closed and face outward.
// Their backs cannot be seen from outside, which halves the drawing.
func (m *Mesh) markEnclosed() {
	parents := make([]int32, len(m.points))
	for p := range parents {
		parents[p] = int32(p)
	}
	root := func(p int32) int32 {
		for parents[p] != p {
			parents[p] = parents[parents[p]]
			p = parents[p]
		}
		return p
	}
	for _, t := range m.triangles {
		first := root(t.corners[0].point)
		parents[root(t.corners[1].point)] = first
		parents[root(t.corners[2].point)] = first
	}
	// A closed surface has each edge once in each direction, so their hashes cancel.
	hash := func(from, to int32) uint64 {
		h := (uint64(from)<<32 | uint64(to)) * 0x9e3779b97f4a7c15
		h = (h ^ h>>32) * 0xd6e8feb86659fd93
		return h ^ h>>32
	}
	edges, volumes := make([]uint64, len(m.points)), make([]float64, len(m.points))
	for _, t := range m.triangles {
		p := [3]int32{t.corners[0].point, t.corners[1].point, t.corners[2].point}
		surface := root(t.corners[0].point)
		for k := range p {
			edges[surface] += hash(p[k], p[(k+1)%3]) - hash(p[(k+1)%3], p[k])
		}
		volumes[surface] += m.points[p[0]].Dot(m.points[p[1]].Cross(m.points[p[2]]))
	}
	for i, t := range m.triangles {
		surface := root(t.corners[0].point)
		m.triangles[i].enclosed = edges[surface] == 0 && volumes[surface] > 0
	}
}
