package state

// Changes are what was done to one show from afar.
type Changes struct {
	Settings map[string]string `json:"settings"`
	// Hidden are absolute paths from an earlier release, until package hidden takes them over.
	Hidden [][]byte `json:"hidden,omitempty"`
}
