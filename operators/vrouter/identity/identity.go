// Package identity says who holds a certificate: a vrouter-daemon, its control client or one agent.
//
// The identity is the certificate's one URI name, and no host name or common name counts. Peers must be of one realm,
// so daemons that share a CA do not accept each other's clients.
package identity

import (
	"crypto/x509"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

const scheme = "switchyard"

// Role is what the holder of a certificate may do.
type Role string

// The roles. A server's certificate needs the usage "server auth", and the others "client auth".
const (
	RoleServer  Role = "server"
	RoleControl Role = "control"
	RoleAgent   Role = "agent"
)

// Identity is the holder of a certificate.
type Identity struct {
	// Realm names one daemon with all its replicas, in the form of a DNS name.
	Realm string
	Role  Role
	// AgentID is set for RoleAgent.
	AgentID string
}

// Server is the identity of a daemon.
func Server(realm string) Identity { return Identity{Realm: realm, Role: RoleServer} }

// Control is the identity that may call ControlService.
func Control(realm string) Identity { return Identity{Realm: realm, Role: RoleControl} }

// Agent is the identity of one router.
func Agent(realm, id string) Identity { return Identity{Realm: realm, Role: RoleAgent, AgentID: id} }

// URI is the name to put into the certificate, such as switchyard://edge.routers/agent/router-c.
func (i Identity) URI() string {
	uri := scheme + "://" + i.Realm + "/" + string(i.Role)
	if i.Role == RoleAgent {
		uri += "/" + i.AgentID
	}
	return uri
}

var agentID = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,252}$`)

// CheckAgentID refuses an ID that a certificate cannot hold.
func CheckAgentID(id string) error {
	if !agentID.MatchString(id) {
		return fmt.Errorf("%.64q is not an agent ID: use up to 253 letters, digits, dots, dashes and underscores, starting with a letter or digit", id)
	}
	return nil
}

// Of reads the identity of a certificate. It does not verify the certificate.
func Of(certificate *x509.Certificate) (Identity, error) {
	var found []Identity
	for _, uri := range certificate.URIs {
		if uri.Scheme != scheme {
			continue
		}
		role, id, _ := strings.Cut(strings.TrimPrefix(uri.Path, "/"), "/")
		holder := Identity{Realm: uri.Host, Role: Role(role), AgentID: id}
		known := holder.Role == RoleServer || holder.Role == RoleControl || holder.Role == RoleAgent && CheckAgentID(id) == nil
		if !known || holder.Realm == "" || holder.URI() != uri.String() {
			return Identity{}, fmt.Errorf("the certificate's name %.128q is not that of a server, a control client or an agent", uri)
		}
		found = append(found, holder)
	}
	if len(found) != 1 {
		return Identity{}, errors.New("the certificate must have exactly one URI name that starts with " + scheme + "://")
	}
	return found[0], nil
}
