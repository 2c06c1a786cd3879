package vyos

import (
	"fmt"
	"maps"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/switchyard-operators/switchyard/tests/vyos/network"
	"github.com/switchyard-operators/switchyard/tests/vyos/tree"
)

const (
	configGroup  = "vyattacfg"
	groupFile    = "/etc/group"
	firstGroupID = 900
)

// groups maps names to IDs. A root without the file has none.
func (r *router) groups() map[string]string {
	text, _ := os.ReadFile(r.path(groupFile))
	groups := map[string]string{}
	for line := range strings.Lines(string(text)) {
		if fields := strings.Split(line, ":"); len(fields) == 4 {
			groups[fields[0]] = fields[2]
		}
	}
	return groups
}

func (r *router) inConfigGroup() bool { return r.groups()[configGroup] == strconv.Itoa(os.Getegid()) }

func (r *router) addConfigGroup() error {
	groups := r.groups()
	if groups[configGroup] != "" {
		return nil
	}
	taken, id := slices.Collect(maps.Values(groups)), firstGroupID
	for slices.Contains(taken, strconv.Itoa(id)) {
		id++
	}
	return r.appendTo(groupFile, fmt.Sprintf("%s:x:%d:\n", configGroup, id))
}

// enact makes the kernel and FRR follow a configuration. A router in a folder has neither: they are the machine's.
func (r *router) enact(config *tree.Node) error {
	if r.root != "" {
		return nil
	}
	return network.Follow(config)
}

// nics maps the router's network interfaces to their MAC addresses. A router in a folder has no network
// namespace to ask, so it has those that the folder lists in the layout of sysfs.
func (r *router) nics() (map[string]string, error) {
	nics := map[string]string{}
	if r.root == "" {
		interfaces, err := net.Interfaces()
		for _, nic := range interfaces {
			nics[nic.Name] = nic.HardwareAddr.String()
		}
		return nics, err
	}
	entries, _ := os.ReadDir(r.path("/sys/class/net"))
	for _, entry := range entries {
		mac, err := os.ReadFile(r.path("/sys/class/net/" + entry.Name() + "/address"))
		if err != nil {
			return nil, err
		}
		nics[entry.Name()] = strings.TrimSpace(string(mac))
	}
	return nics, nil
}
