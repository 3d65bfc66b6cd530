package web

import (
	"net/http"
	"strconv"
	"time"
)

// A request can wait in the network, or in a screen that has hung, long after its
// sender has given up. So every answer tells the screen's time, and the page says
// by that clock when each tap was made. Both are in milliseconds since 1970.
const (
	timeHeader, tapHeader = "Fxdemo-Time", "Fxdemo-Tapped"
	tapLife               = 3 * time.Second
)

// tapTime returns when a request was made, which is now unless it says otherwise.
func tapTime(r *http.Request) time.Time {
	milliseconds, err := strconv.ParseInt(r.Header.Get(tapHeader), 10, 64)
	if err != nil {
		return time.Now()
	}
	return time.UnixMilli(milliseconds)
}

func refuseLateTap(w http.ResponseWriter, r *http.Request) error {
	w.Header().Set(timeHeader, strconv.FormatInt(time.Now().UnixMilli(), 10))
	if time.Since(tapTime(r)) > tapLife {
		return refuse(http.StatusConflict, "that took too long to reach the screen, so it was not done")
	}
	return nil
}
