package vyos

import (
	"crypto/rand"
	"crypto/sha512"
	"encoding/base64"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/switchyard-operators/switchyard/tests/vyos/schema"
	"github.com/switchyard-operators/switchyard/tests/vyos/tree"
)

const scriptCrash = "VyOS had an issue completing a command.\n\nTraceback (most recent call last):\n"

// scriptOutput is why the script that owns a subtree fails, or "" if it does not. Each script sees the whole candidate.
func (r *router) scriptOutput(candidate *tree.Node, subtree []string) string {
	for _, node := range candidate.All() {
		if strings.ContainsAny(node.Word, `'"`) {
			return scriptCrash + "ValueError: Failed to parse config: Quoted string is missing the closing single quote"
		}
	}
	if r.suffers(FaultFRRDown) && slices.Contains([]string{"interfaces", "policy", "protocols"}, subtree[0]) {
		return scriptCrash + "vyos.frr.ConfigurationNotValid: Config commit retry counter (5) exceeded for zebra daemon!"
	}
	node := candidate.At(subtree...)
	switch owner := strings.Join(subtree[:min(2, len(subtree))], " "); {
	case owner == "system host-name" || owner == "system domain-name" || owner == "system name-server":
		return verifyHostName(candidate.At("system"))
	case node == nil:
		return ""
	case owner == "interfaces ethernet":
		return r.verifyEthernet(node)
	case owner == "protocols bgp":
		return verifyBGP(node)
	case owner == "system login":
		return verifyLogin(node)
	case owner == "system task-scheduler":
		return verifyTask(node)
	}
	return ""
}

func verifyHostName(system *tree.Node) string {
	for _, name := range system.Words("host-name") {
		if !schema.At("system", "host-name", name).Rule.Accepts(name) {
			return "Invalid host name " + name
		}
	}
	return ""
}

func (r *router) verifyEthernet(ethernet *tree.Node) string {
	nics, err := r.nics()
	if err != nil {
		return scriptCrash + "OSError: " + err.Error()
	}
	if _, found := nics[ethernet.Word]; !found {
		return fmt.Sprintf("Interface %q does not exist!", ethernet.Word)
	}
	for _, target := range ethernet.Words("redirect") {
		if _, found := nics[target]; !found {
			return fmt.Sprintf("Requested redirect interface %q does not exist!", target)
		}
	}
	return ""
}

func verifyBGP(bgp *tree.Node) string {
	if bgp.At("system-as") == nil {
		return "BGP system-as number must be defined!"
	}
	for _, neighbor := range bgp.Words("neighbor") {
		if bgp.At("neighbor", neighbor, "remote-as") == nil {
			return fmt.Sprintf("Neighbor %q remote-as must be set!", neighbor)
		}
	}
	return ""
}

func verifyLogin(login *tree.Node) string {
	for _, user := range login.Words("user") {
		keys := login.At("user", user, "authentication", "public-keys")
		for _, name := range keys.Words() {
			if keys.At(name, "type") == nil {
				return fmt.Sprintf("Missing type for public-key %q!", name)
			}
			if keys.At(name, "key") == nil {
				return fmt.Sprintf("Missing key for public-key %q!", name)
			}
		}
	}
	return ""
}

func verifyTask(task *tree.Node) string {
	executable := task.Value("executable", "path")
	if executable == "" {
		return fmt.Sprintf("Invalid task %s: executable is not defined", task.Word)
	}
	if info, err := os.Stat(executable); err != nil || info.Mode()&0o111 == 0 {
		return fmt.Sprintf("Invalid task %s: file %s does not exist or is not executable", task.Word, executable)
	}
	return ""
}

// hashPasswords swaps each plaintext password for a freshly salted hash. It has the shape of crypt's; nobody logs in.
func hashPasswords(config *tree.Node) {
	for _, user := range config.Words("system", "login", "user") {
		at := func(words ...string) []string {
			return append([]string{"system", "login", "user", user, "authentication"}, words...)
		}
		password := config.Value(at("plaintext-password")...)
		if password == "" {
			continue
		}
		salt := rand.Text()[:16]
		sum := sha512.Sum512([]byte(salt + password))
		digest := strings.ReplaceAll(base64.RawStdEncoding.EncodeToString(sum[:]), "+", ".")
		config.Set(at("encrypted-password", "$6$rounds=656000$"+salt+"$"+digest)...)
		config.Delete(at("plaintext-password")...)
	}
}
