package specs

import (
	"fmt"
	"strings"
)

// Loopback gives the options and the remote with which a client in a member's own container reaches that member.
func (d Database) Loopback() (options []string, remote string) {
	return strings.Fields(clientTLSOptions), fmt.Sprintf("%s127.0.0.1:%d", remoteScheme, d.ClientPort)
}
