package state

// Changes are what was done to one show from afar.
type Changes struct {
	Settings map[string]string `json:"settings"`
	Message  Message           `json:"message,omitzero"`
	// Hidden are absolute paths from an earlier release, until package hidden takes them over.
	Hidden [][]byte `json:"hidden,omitempty"`
}

// A Message is one that stays until it is cleared.
type Message struct {
	Text   string `json:"text"`
	Bottom bool   `json:"bottom,omitempty"`
}
