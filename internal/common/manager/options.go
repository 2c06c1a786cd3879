package manager

import (
	"flag"
	"os"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"github.com/switchyard-operators/switchyard/internal/common/target"
)

// Options are the settings that every manager has.
type Options struct {
	MetricsAddress string
	MetricsCertDir string
	ProbeAddress   string
	ProfileAddress string

	LeaderElect             bool
	LeaderElectionNamespace string
	LeaderElectionID        string

	Webhooks       bool
	WebhookHost    string
	WebhookPort    int
	WebhookCertDir string

	// WatchNamespaces is nil for all.
	WatchNamespaces []string
	// Shard selects the resources that are reconciled. It is nil for all.
	Shard labels.Selector

	ClustersNamespace    string
	ClusterProbeInterval time.Duration
	ManagementClusterID  string

	Workers, MaxRequests int
}

// BindFlags registers the options' flags and sets their defaults.
func (o *Options) BindFlags(flags *flag.FlagSet) {
	flags.StringVar(&o.MetricsAddress, "metrics-bind-address", ":8443",
		`Address of the metrics endpoint, which speaks HTTPS and checks each caller with the API server. "0" turns it off.`)
	flags.StringVar(&o.MetricsCertDir, "metrics-cert-dir", "",
		"Folder with tls.crt and tls.key for the metrics endpoint. Without one, its certificate is self-signed.")
	flags.StringVar(&o.ProbeAddress, "health-probe-bind-address", ":8081", `Address of /healthz and /readyz. "0" turns them off.`)
	flags.StringVar(&o.ProfileAddress, "pprof-bind-address", "0", `Address of Go's profiler, which checks no caller. "0" turns it off.`)
	flags.BoolVar(&o.LeaderElect, "leader-elect", true, "Act only while holding the operator's lease.")
	flags.StringVar(&o.LeaderElectionNamespace, "leader-election-namespace", "", "Namespace of the lease. Defaults to the pod's own.")
	flags.StringVar(&o.LeaderElectionID, "leader-election-id", "", "Name of the lease. Each shard needs its own. Defaults to OPERATOR.switchyard.io.")
	flags.BoolVar(&o.Webhooks, "enable-webhooks", os.Getenv("ENABLE_WEBHOOKS") != "false",
		"Serve the admission webhooks. ENABLE_WEBHOOKS=false turns them off too.")
	flags.StringVar(&o.WebhookHost, "webhook-host", "", "Address that the webhooks listen on. Defaults to all.")
	flags.IntVar(&o.WebhookPort, "webhook-port", webhook.DefaultPort, "Port of the webhooks.")
	flags.StringVar(&o.WebhookCertDir, "webhook-cert-dir", "/etc/switchyard/webhook", "Folder with tls.crt and tls.key for the webhooks.")
	flags.Func("watch-namespaces", "The only `namespaces` whose resources are served, separated by commas. Defaults to all.", func(list string) (err error) {
		o.WatchNamespaces, err = target.ParseNamespaces(list)
		return err
	})
	flags.Func("watch-label-selector", "Reconcile only the resources that match this `selector`, as one of several shards.", func(text string) (err error) {
		o.Shard, err = labels.Parse(text)
		return err
	})
	flags.StringVar(&o.ClustersNamespace, "clusters-namespace", target.DefaultNamespace,
		"Namespace of the Secrets that register target clusters. Empty turns target clusters off.")
	flags.DurationVar(&o.ClusterProbeInterval, "cluster-probe-interval", 10*time.Second,
		"How often each cluster is checked for being reachable and for newly installed optional kinds.")
	flags.StringVar(&o.ManagementClusterID, "management-cluster-id", "",
		"Name that marks this management cluster's children. Defaults to the UID of its kube-system namespace.")
	flags.IntVar(&o.Workers, "max-concurrent-reconciles", 64, "How many resources of one kind are reconciled at once.")
	flags.IntVar(&o.MaxRequests, "max-concurrent-api-requests", 64, "How many reads, writes and execs an API server is asked for at once, each.")
}
