package machine

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"net"
	"os"
	"text/template"

	"golang.org/x/sys/unix"

	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

// NodePackages are the Debian packages of a node.
var NodePackages = []string{
	"catatonit", "containerd", "containernetworking-plugins", "ethtool", "iproute2", "iputils-ping", "mount", "nftables",
	"procps", "runc", "busybox-static",
}

// ContainerdSocket is inside a node.
const ContainerdSocket = "/run/containerd/containerd.sock"

//go:embed node
var nodeTemplates embed.FS

// NodeSpec describes a node's machine.
func NodeSpec(plan site.Plan, node site.Node) (Spec, error) {
	dir, name := plan.Dir, node.Name()
	files, err := nodeFiles(dir, node)
	return Spec{
		Name: name,
		Base: plan.NodeRoot,
		Binds: map[string]string{
			// The first two hold overlays, which need a real file system.
			"/var/lib/containerd": dir.Machine(name, "containerd"),
			"/var/lib/kubelet":    dir.Machine(name, "kubelet"),
			site.VolumesPath:      dir.Volumes(name),
			site.AgentsPath:       dir.State("agents"),
			"/var/log":            dir.Logs(name),
		},
		Files: files,
		// The kubelet would set these for the whole machine. It finds the values that it wants instead.
		Kernel: map[string]string{
			"sys/vm/overcommit_memory":      "1",
			"sys/vm/panic_on_oom":           "0",
			"sys/kernel/panic":              "10",
			"sys/kernel/panic_on_oops":      "1",
			"sys/kernel/keys/root_maxkeys":  "1000000",
			"sys/kernel/keys/root_maxbytes": "25000000",
		},
		NICs:        []string{site.LAN, site.Underlay},
		ShowCgroups: true,
	}, err
}

func nodeFiles(dir site.Dir, node site.Node) (map[string]string, error) {
	var openFiles unix.Rlimit
	errs := unix.Getrlimit(unix.RLIMIT_NOFILE, &openFiles)
	values := struct {
		site.Node
		PauseImage   string
		MaxOpenFiles uint64
	}{node, site.PauseImage, openFiles.Max}

	files := map[string]string{
		"/etc/resolv.conf": "nameserver " + node.Cluster.Address() + "\n",
		"/etc/machine-id":  toolbox.Digest(node.Name()) + "00000000000000000000\n",
	}
	templates := template.Must(template.ParseFS(nodeTemplates, "node/*"))
	for path, name := range map[string]string{
		"/etc/cni/net.d/10-lab.conflist": "cni.json",
		"/etc/containerd/config.toml":    "containerd.toml",
		"/etc/kubernetes/kubelet.yaml":   "kubelet.yaml",
		"/etc/kubernetes/proxy.yaml":     "proxy.yaml",
	} {
		var text bytes.Buffer
		errs = errors.Join(errs, templates.ExecuteTemplate(&text, name, values))
		files[path] = text.String()
	}
	for name, credential := range map[string]string{
		"ca.crt": "ca.crt", "proxy.conf": "proxy.conf",
		"kubelet.conf": node.Name() + ".conf", "kubelet.crt": node.Name() + ".crt", "kubelet.key": node.Name() + ".key",
	} {
		content, err := os.ReadFile(dir.Credential(node.Cluster, credential))
		errs = errors.Join(errs, err)
		files["/etc/kubernetes/"+name] = string(content)
	}
	return files, errs
}

// RunNode is what runs inside a node.
func RunNode(ctx context.Context, node site.Node) error {
	network := []string{
		"link set lo up",
		"link set eth0 up",
		"link set eth1 up",
		"address add " + node.Address() + "/16 dev eth0",
		"address add " + node.UnderlayAddress() + "/16 dev eth1",
		"route add default via " + node.Cluster.Address(),
	}
	for _, peer := range node.Cluster.Nodes() {
		if peer != node {
			network = append(network, "route add "+peer.PodCIDR()+" via "+peer.Address())
		}
	}
	err := errors.Join(
		SetNetworkSysctl("ipv4/ip_forward", "1"),
		// On the userspace datapath the kernel still sees eth1's frames, and would answer ARP for the bridge's address.
		SetNetworkSysctl("ipv4/conf/eth1/arp_ignore", "1"),
		ip(ctx, network...),
		os.MkdirAll("/lib/modules", 0o755))
	if err != nil {
		return err
	}

	apiReady := APIReady("/etc/kubernetes/kubelet.conf", "/readyz")
	go Daemon{Log: "/var/log/containerd.log", Command: []string{"containerd"}}.Keep(ctx)
	go Daemon{
		Log: "/var/log/kube-proxy.log", Command: []string{"kube-proxy", "--config=/etc/kubernetes/proxy.yaml"}, After: apiReady,
	}.Keep(ctx)
	Daemon{
		Log: "/var/log/kubelet.log",
		Command: []string{
			"kubelet", "--config=/etc/kubernetes/kubelet.yaml", "--kubeconfig=/etc/kubernetes/kubelet.conf",
			"--node-ip=" + node.Address(), "--node-labels=openstack.c5c3.io/chassis=true",
		},
		After: func(ctx context.Context) error { return errors.Join(listening(ctx, ContainerdSocket), apiReady(ctx)) },
	}.Keep(ctx)
	return nil
}

func listening(ctx context.Context, socket string) error {
	conn, err := (&net.Dialer{}).DialContext(ctx, "unix", socket)
	if err != nil {
		return err
	}
	return conn.Close()
}
