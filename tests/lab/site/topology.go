// Package site says what the lab consists of and where its files are.
package site

import "fmt"

// Bridges in the hub's network namespace. No address of the lab exists outside it.
const (
	// LAN joins the nodes' eth0, the control planes, and the eth2 of a router that dials a daemon.
	LAN = "lan"
	// Underlay joins the nodes' eth1, for tunnels.
	Underlay = "underlay"
	// Transit joins the routers' eth0.
	Transit = "transit"
	// Access joins the routers' eth1.
	Access = "access"
)

// APIPort is the port of each API server inside the lab.
const APIPort = 6443

// DemoNamespace holds the examples and the routers' virtual machines.
const DemoNamespace = "demo"

// Cluster is one Kubernetes cluster.
type Cluster struct {
	Name  string
	index int
	size  int
}

// The clusters of the lab.
var (
	Management = Cluster{Name: "management", index: 0, size: 1}
	Target     = Cluster{Name: "target", index: 1, size: 3}
)

// Clusters lists the clusters.
func Clusters() []Cluster { return []Cluster{Management, Target} }

// Address is where the API server and DNS listen, and the nodes' gateway.
func (c Cluster) Address() string { return fmt.Sprintf("10.200.%d.1", c.index) }

// APIAddress is the API server's host and port inside the lab.
func (c Cluster) APIAddress() string { return fmt.Sprintf("%s:%d", c.Address(), APIPort) }

// EtcdHost is a loopback address of the hub.
func (c Cluster) EtcdHost() string { return fmt.Sprintf("127.0.1.%d", c.index+1) }

// PodCIDR holds every node's pods.
func (c Cluster) PodCIDR() string { return fmt.Sprintf("10.%d.0.0/16", 210+c.index) }

// ServiceCIDR holds the cluster IPs.
func (c Cluster) ServiceCIDR() string { return fmt.Sprintf("10.%d.0.0/16", 220+c.index) }

// APIServiceIP is the cluster IP of the kubernetes Service.
func (c Cluster) APIServiceIP() string { return fmt.Sprintf("10.%d.0.1", 220+c.index) }

// Nodes lists the cluster's nodes.
func (c Cluster) Nodes() []Node {
	nodes := make([]Node, c.size)
	for i := range nodes {
		nodes[i] = Node{Cluster: c, Number: i + 1}
	}
	return nodes
}

// Node is one node of a cluster.
type Node struct {
	Cluster Cluster
	Number  int
}

// Nodes lists the nodes of both clusters.
func Nodes() []Node { return append(Management.Nodes(), Target.Nodes()...) }

// Name is the name of the node and of its machine.
func (n Node) Name() string { return fmt.Sprintf("%s-%d", n.Cluster.Name, n.Number) }

// Address is the node IP, on eth0.
func (n Node) Address() string { return fmt.Sprintf("10.200.%d.%d", n.Cluster.index, 10+n.Number) }

// UnderlayAddress is on eth1.
func (n Node) UnderlayAddress() string {
	return fmt.Sprintf("10.201.%d.%d", n.Cluster.index, 10+n.Number)
}

// PodCIDR holds the node's pods.
func (n Node) PodCIDR() string { return fmt.Sprintf("10.%d.%d.0/24", 210+n.Cluster.index, n.Number) }

// Router is a VyOS double behind a real guest agent, or a real vrouter-agent.
type Router struct {
	Name string
	// Binding is the VRouterBinding in docs/examples that configures the router.
	Binding string
	// Host is the node of the router's launcher pod, if it is a KubeVirt VM.
	Host *Node
	// VMID is set if it is a Proxmox VM.
	VMID int
	// Address is set if it is no VM. Its vrouter-agent dials from there.
	Address string
}

// The routers of the lab.
var (
	RouterA = Router{Name: "router-a", Binding: "routers", Host: &Management.Nodes()[0]}
	RouterB = Router{Name: "router-b", Binding: "routers", Host: &Target.Nodes()[0]}
	RouterC = Router{Name: "router-c", Binding: "bare-metal", Address: "10.200.3.1"}
	RouterP = Router{Name: "router-p", Binding: "proxmox", VMID: 100}
)

// Routers lists the routers.
func Routers() []Router { return []Router{RouterA, RouterB, RouterC, RouterP} }

// Inside a router that runs vrouter-agent.
const (
	// AgentNIC is on the LAN.
	AgentNIC = "eth2"
	// AgentPIDFile holds the ID of the agent while that runs.
	AgentPIDFile = "/run/vrouter-agent.pid"
)

// AgentAddress is what the configuration of a router that dials must give AgentNIC.
func (r Router) AgentAddress() string { return r.Address + "/16" }

// Config names the VRouterConfig that the router's binding generates.
func (r Router) Config() string { return r.Binding + "." + r.Name }

// Domain is the name that libvirt would give the router's virtual machine.
func (r Router) Domain() string { return DemoNamespace + "_" + r.Name }

// Machines lists the names of the nodes and routers.
func Machines() []string {
	var names []string
	for _, node := range Nodes() {
		names = append(names, node.Name())
	}
	for _, router := range Routers() {
		names = append(names, router.Name)
	}
	return names
}

// Images that every node has. The registry's name is reserved and never resolves.
const (
	Registry   = "lab.invalid"
	PauseImage = Registry + "/pause:1"
	OVNImage   = Registry + "/ovn:25.03"
)

// OldOVNImage is on the nodes only once a test has loaded it.
const OldOVNImage = Registry + "/ovn:23.03"

// Paths inside a node.
const (
	// AgentsPath has a folder for each router's domain, with its guest agent's socket.
	AgentsPath = "/run/guest-agents"
	// VolumesPath has a folder for each persistent volume.
	VolumesPath = "/var/lib/volumes"
)
