package mqtt

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"maps"
	"regexp"
)

// Home Assistant's defaults: see www.home-assistant.io/integrations/mqtt.
const (
	discoveryPrefix = "homeassistant"
	birthTopic      = discoveryPrefix + "/status"
)

var notInNode = regexp.MustCompile(`[^a-zA-Z0-9_-]`)

// node names the screen in the only letters that a discovery topic may have.
func (c *client) node() string {
	name := notInNode.ReplaceAllString(c.screen.Name, "_")
	if name != c.screen.Name { // two names must not become one
		name += fmt.Sprintf("-%08x", crc32.ChecksumIEEE([]byte(c.screen.Name)))
	}
	return "fxdemo-" + name
}

// discovery returns each entity's configuration, by topic.
func (c *client) discovery() map[string][]byte {
	type fields = map[string]any
	status, command := c.topic("status"), c.topic("command")
	toggle := func(on, off, condition string) fields {
		return fields{
			"command_topic": command, "payload_on": on, "payload_off": off, "state_on": on, "state_off": off,
			"state_topic": status, "value_template": fmt.Sprintf("{{ '%s' if %s else '%s' }}", on, condition, off),
		}
	}
	configs := map[string][]byte{}
	for _, entity := range []struct {
		component, id, name, icon string
		own                       fields
	}{
		{"switch", "display", "Display", "monitor", toggle("wake", "sleep", "not value_json.asleep")},
		{"switch", "pause", "Pause", "pause", toggle("pause", "play", "value_json.paused")},
		{"button", "next", "Next", "skip-next", fields{"command_topic": command, "payload_press": "next"}},
		{"button", "previous", "Previous", "skip-previous", fields{
			"command_topic": command, "payload_press": "previous",
		}},
		// A state may have 255 letters.
		{"text", "message", "Message", "message-text", fields{
			"command_topic": c.topic("message"), "state_topic": status,
			"value_template": "{{ value_json.message[:255] }}",
		}},
		{"sensor", "picture", "Picture", "image", fields{
			"state_topic": status, "value_template": "{{ value_json.scene[:255] }}",
		}},
		{"number", "volume", "Volume", "volume-high", fields{
			"command_topic": c.topic("volume"), "state_topic": status, "value_template": "{{ value_json.volume }}",
			"min": 0, "max": 100, "mode": "slider", "unit_of_measurement": "%",
		}},
	} {
		if entity.id == "volume" && !c.audible {
			continue
		}
		config := fields{
			"name": entity.name, "unique_id": c.node() + "-" + entity.id, "icon": "mdi:" + entity.icon,
			"availability_topic": c.topic("available"),
			"device": fields{
				"identifiers": []string{c.node()}, "name": c.screen.Name, "model": "fxdemo", "sw_version": c.version,
			},
			"origin": fields{"name": "fxdemo", "sw_version": c.version},
		}
		maps.Copy(config, entity.own)
		topic := fmt.Sprintf("%s/%s/%s/%s/config", discoveryPrefix, entity.component, c.node(), entity.id)
		configs[topic], _ = json.Marshal(config) // it is plain data
	}
	return configs
}
