package options

import (
	"errors"
	"net"
	"net/url"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// These check the remote's flags. None repeats a broker's URL, which may hold a password.

func checkAddress(text string) error {
	host, port, err := net.SplitHostPort(text)
	if _, badPort := strconv.ParseUint(port, 10, 16); err != nil || badPort != nil || strings.ContainsAny(host, "/@ ") {
		return errors.New("must be [HOST]:PORT, such as :8080, not " + strconv.Quote(text))
	}
	return nil
}

func checkBroker(text string) error {
	broker, err := url.Parse(text)
	if err != nil || broker.Scheme != "mqtt" && broker.Scheme != "mqtts" || broker.Hostname() == "" ||
		strings.Trim(broker.Path, "/")+broker.RawQuery+broker.Fragment != "" {
		return errors.New("must be mqtt://[USER@]HOST[:PORT], or the same with mqtts://")
	}
	if _, has := broker.User.Password(); has {
		return errors.New("must not hold the password, which every user of this machine could read: " +
			"put it in FXDEMO_MQTT_PASSWORD")
	}
	if port, err := strconv.ParseUint(broker.Port(), 10, 16); broker.Port() != "" && (err != nil || port == 0) {
		return errors.New("must have a port from 1 to 65535")
	}
	return nil
}

// checkName allows what can be one level of an MQTT topic.
func checkName(text string) error {
	forbidden := func(r rune) bool { return !unicode.IsGraphic(r) || strings.ContainsRune("/+#\uFFFD", r) }
	if strings.TrimSpace(text) == "" || utf8.RuneCountInString(text) > 64 || strings.ContainsFunc(text, forbidden) {
		return errors.New("must be 1 to 64 letters, without /, + or #, not " + strconv.Quote(text))
	}
	return nil
}
