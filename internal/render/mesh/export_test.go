package mesh

// Open lets every triangle's back be drawn, and returns how many were not.
func (m *Mesh) Open() (enclosed, all int) {
	for i := range m.triangles {
		if m.triangles[i].enclosed {
			enclosed++
		}
		m.triangles[i].enclosed = false
	}
	return enclosed, len(m.triangles)
}
