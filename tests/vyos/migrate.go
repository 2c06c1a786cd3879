package vyos

import (
	"os"
	"regexp"
	"strings"

	"github.com/switchyard-operators/switchyard/tests/vyos/tree"
)

var oldBGP = regexp.MustCompile(`(?m)^\s*bgp "?([0-9]+)"? \{$`)

// migrate rewrites a file that has no footer as the recorded migrations did. Nodes that the schema lacks stay in it.
func (r *router) migrate(args []string) error {
	if len(args) != 1 || strings.HasPrefix(args[0], "-") {
		return r.notModelled(nil)
	}
	content, err := os.ReadFile(args[0])
	if err != nil {
		return r.failf("Read error: %s.\n", args[0])
	}
	if strings.Contains(string(content), "// vyos-config-version:") {
		return nil
	}
	text := oldBGP.ReplaceAllString(string(content), "bgp {\nsystem-as $1")
	config, err := tree.Parse(text)
	if err != nil {
		return r.failf("\nMigration script error: /opt/vyatta/etc/config-migrate/migrate/cluster/1-to-2: failed to run command\n")
	}
	return os.WriteFile(args[0], []byte(text+addedByMigration(config).Saved()+footer), 0o664)
}

func addedByMigration(config *tree.Node) *tree.Node {
	added := &tree.Node{}
	if config.At("system", "config-management", "commit-revisions") == nil {
		added.Set("system", "config-management", "commit-revisions", "200")
	}
	for _, module := range []string{"ftp", "h323", "nfs", "pptp", "sip", "sqlnet", "tftp"} {
		added.Set("system", "conntrack", "modules", module)
	}
	for _, neighbor := range config.Words("protocols", "bgp", "neighbor") {
		added.Set("protocols", "bgp", "neighbor", neighbor, "address-family", "ipv4-unicast")
	}
	return added
}
