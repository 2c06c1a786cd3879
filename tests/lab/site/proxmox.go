package site

// ProxmoxNode is a node of the Proxmox double, which runs in the hub.
type ProxmoxNode struct{ Name, Address string }

// The Proxmox nodes. The routers start on the second, so a call to the first is passed on.
var (
	PVE1 = ProxmoxNode{Name: "pve1", Address: "10.200.2.1"}
	PVE2 = ProxmoxNode{Name: "pve2", Address: "10.200.2.2"}
)

// APIAddress is the host and port of the node's endpoint.
func (n ProxmoxNode) APIAddress() string { return n.Address + ":8006" }

// ProxmoxControlAddress is where the double takes orders from tests.
func ProxmoxControlAddress() string { return PVE1.Address + ":8007" }

// The double's API token.
const (
	ProxmoxTokenID = "switchyard@pve!operator"
	// ProxmoxSecret names the Secret with the token and the CA, in the demo's namespace.
	ProxmoxSecret = "proxmox-credentials"
)

// The double's credentials.
const (
	ProxmoxCA          = "ca.crt"
	ProxmoxCertificate = "tls.crt"
	ProxmoxKey         = "tls.key"
	ProxmoxToken       = "token"
)

// ProxmoxCredential is one of the double's credentials.
func (d Dir) ProxmoxCredential(name string) string { return d.State("pki", "proxmox", name) }
