package calendar

import (
	"os"
	"strings"
	"time"
	_ "time/tzdata" // Windows has no zones by these names
)

// On Windows Go takes the system's zone, and ignores TZ.
func init() {
	if name := strings.TrimPrefix(os.Getenv("TZ"), ":"); name != "" {
		time.Local = time.UTC // as elsewhere, and CheckZone complains
		if zone, err := time.LoadLocation(name); err == nil {
			time.Local = zone
		}
	}
}
