package cli_test

import (
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/vrouter/agentconfig"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
)

// daemons is a cluster with the real cert-manager.
type daemons struct {
	*testenv.Cluster
	kubeconfig string
}

func startDaemons(t *testing.T) daemons {
	scheme := runtime.NewScheme()
	testenv.Must(t, errors.Join(clientgoscheme.AddToScheme(scheme), v1.AddToScheme(scheme), certmanagerv1.AddToScheme(scheme)))
	cluster := testenv.Start(t, testenv.Setup{Scheme: scheme, CRDPaths: []string{"manifest/crds", testenv.CertManagerCRDs(t)}})
	cluster.RunCertManager(t)
	return daemons{cluster, cluster.KubeconfigFile(t)}
}

// add stores a daemon with what the operator gives it. Without an issuer it has no Certificate.
func (d daemons) add(t *testing.T, namespace, name, address, issuer string, cluster *api.TargetClusterRef) {
	daemon := &v1.VRouterDaemon{ObjectMeta: metav1.ObjectMeta{Namespace: d.Namespace(t, namespace), Name: name}}
	daemon.Spec.TargetClusterRef = cluster
	testenv.Must(t, d.Client.Create(t.Context(), daemon))
	daemon.Status.AgentAddress = address
	testenv.Must(t, d.Client.Status().Update(t.Context(), daemon))
	if issuer != "" {
		server := workload.Certificate(metav1.ObjectMeta{Namespace: namespace, Name: name}, api.IssuerRef{Kind: "Issuer", Name: issuer}, nil, certmanagerv1.UsageServerAuth)
		server.Spec.URIs = []string{identity.Server(daemon.Realm()).URI()}
		testenv.Must(t, d.Client.Create(t.Context(), server))
	}
}

// addCA adds the Issuer "ca", and the Issuer "root", which can sign no request of an agent.
func (d daemons) addCA(t *testing.T, namespace string) {
	meta := func(name string) metav1.ObjectMeta {
		return metav1.ObjectMeta{Namespace: d.Namespace(t, namespace), Name: name}
	}
	root, ca := &certmanagerv1.Issuer{ObjectMeta: meta("root")}, &certmanagerv1.Issuer{ObjectMeta: meta("ca")}
	root.Spec.SelfSigned, ca.Spec.CA = &certmanagerv1.SelfSignedIssuer{}, &certmanagerv1.CAIssuer{SecretName: "ca"}
	certificate := workload.Certificate(meta("ca"), api.IssuerRef{Kind: "Issuer", Name: "root"}, nil)
	certificate.Spec.IsCA = true
	for _, obj := range []client.Object{root, certificate, ca} {
		testenv.Must(t, d.Client.Create(t.Context(), obj))
	}
}

func (d daemons) enroll(folder, args string) result {
	return run("", append([]string{"enroll", "--kubeconfig", d.kubeconfig, "-d", folder}, strings.Fields(args)...)...)
}

func wantFailure(t *testing.T, got result, words string) {
	t.Helper()
	if got.exit != 1 || got.out != "" || !strings.Contains(got.err, words) {
		t.Errorf("want an error with %q, got %+v", words, got)
	}
}

func enrolled(t *testing.T, got result, folder string) *identity.Credentials {
	t.Helper()
	if got.exit != 0 || got.err != "" || !strings.Contains(got.out, "--renew") {
		t.Fatalf("%+v", got)
	}
	credentials, err := identity.Load(identity.RoleAgent, folder)
	testenv.Must(t, err)
	_, err = credentials.Verify([]*x509.Certificate{credentials.Certificate.Leaf}, identity.RoleAgent)
	testenv.Must(t, err)
	return credentials
}

func TestEnroll(t *testing.T) {
	d := startDaemons(t)
	d.addCA(t, "one")
	d.add(t, "one", "edge", "192.0.2.1:30051", "ca", nil)
	d.addCA(t, "many")
	d.add(t, "many", "remote", "192.0.2.2:30051", "ca", &api.TargetClusterRef{Name: "site"})
	d.add(t, "many", "unpublished", "", "ca", nil)
	d.add(t, "many", "uncertified", "192.0.2.3:1", "", nil)
	d.add(t, "many", "refusing", "192.0.2.3:1", "root", nil)
	d.add(t, "many", "stuck", "192.0.2.3:1", "absent", nil)

	t.Run("a new agent, then its renewal", func(t *testing.T) { testEnrollAndRenew(t, d) })
	t.Run("a target cluster", func(t *testing.T) {
		folder := t.TempDir()
		got := enrolled(t, d.enroll(folder, "r -n many --daemon remote --target-kubeconfig "+d.kubeconfig), folder)
		if got.Identity.Realm != "remote.many" {
			t.Errorf("got %+v", got.Identity)
		}
	})
	t.Run("the default folder has the agent's name", func(t *testing.T) {
		t.Chdir(t.TempDir())
		for _, args := range []string{"router-c -n one", "router-c -n one --renew"} {
			enrolled(t, d.enroll("", args), "router-c")
		}
	})
	t.Run("failures write nothing", func(t *testing.T) {
		folder := filepath.Join(t.TempDir(), "out")
		for args, want := range map[string]string{
			"":                                      "name one agent",
			"../r":                                  "is not an agent ID",
			"r --duration 1m":                       "at least 1h",
			"r":                                     `namespace "default" has no VRouterDaemon`,
			"r --context other":                     `context "other" does not exist`,
			"r -n one --as nobody":                  `User "nobody" cannot list`,
			"r -n one --daemon other":               `"other" not found`,
			"r -n one --address edge":               "must be HOST:PORT",
			"r -n many":                             "with --daemon: refusing, remote",
			"r -n many --daemon remote":             "--target-context or --target-kubeconfig",
			"r -n many --daemon unpublished":        "has no status.agentAddress",
			"r -n many --daemon uncertified":        "has no Certificate",
			"r -n many --daemon refusing":           "to Issuer root was refused",
			"r -n many --daemon stuck --timeout 3s": "was not signed in time",
		} {
			wantFailure(t, d.enroll(folder, args), want)
		}
		if _, err := os.Stat(folder); err == nil {
			t.Error("the folder was made")
		}
	})

	var requests certmanagerv1.CertificateRequestList
	testenv.Must(t, d.Client.List(t.Context(), &requests))
	for _, request := range requests.Items {
		if strings.Contains(request.Name, "-agent-") {
			t.Errorf("%s is left behind", request.Name)
		}
	}
}

func testEnrollAndRenew(t *testing.T, d daemons) {
	folder := filepath.Join(t.TempDir(), "new", "r")
	first := enrolled(t, d.enroll(folder, "Router_1 -n one --duration 48h --timeout 0"), folder)
	configFile := filepath.Join(folder, agentconfig.File)
	config, err := agentconfig.Load(configFile)
	testenv.Must(t, err)
	leaf := first.Certificate.Leaf
	if first.Identity != identity.Agent("edge.one", "Router_1") || leaf.NotAfter.Sub(leaf.NotBefore).Round(time.Hour) != 48*time.Hour ||
		config != (agentconfig.Config{Server: "192.0.2.1:30051", AgentID: "Router_1"}) {
		t.Errorf("got %+v until %s, with %+v", first.Identity, leaf.NotAfter, config)
	}
	var modes []string
	testenv.Must(t, filepath.Walk(folder, func(_ string, info fs.FileInfo, err error) error {
		modes = append(modes, fmt.Sprintf("%s %o", info.Name(), info.Mode().Perm()))
		return err
	}))
	if got := strings.Join(modes, ", "); got != "r 700, agent.yaml 600, ca.crt 600, tls.crt 600, tls.key 600" {
		t.Errorf("the files are %s", got)
	}

	key := readFile(t, filepath.Join(folder, identity.KeyFile))
	wantFailure(t, d.enroll(folder, "Router_1 -n one"), "tls.key exists")
	wantFailure(t, d.enroll(folder, "other -n one --renew"), `is for agent "Router_1"`)
	wantFailure(t, d.enroll(folder, "Router_1 -n one --renew --address edge.example:1"), "--renew keeps")
	wantFailure(t, d.enroll(configFile, "Router_1 -n one"), "is not a folder")
	if readFile(t, filepath.Join(folder, identity.KeyFile)) != key {
		t.Fatal("a refusal replaced the key")
	}
	const edited = "server: edge.example:1\ngrace_period: 1m\n"
	testenv.Must(t, os.WriteFile(configFile, []byte(edited), 0o600))
	enrolled(t, d.enroll(folder, "Router_1 -n one --renew"), folder)
	if readFile(t, filepath.Join(folder, identity.KeyFile)) == key || readFile(t, configFile) != edited {
		t.Error("the renewal kept the key, or replaced the configuration")
	}
}

func TestRenderTakesDaemonTargets(t *testing.T) {
	text := readFile(t, site)
	edited := regexp.MustCompile(`kubevirt: \{name: (\w+)\}`).ReplaceAllString(text, "type: vrouter-daemon, daemon: {daemonRef: {name: edge}, agentID: $1}")
	daemon := "\n---\n{apiVersion: vrouter.kojuro.date/v1, kind: VRouterDaemon, metadata: {name: edge}}\n"
	if got := run(edited+daemon, "render", "-f", "-"); edited == text || got != (result{out: readFile(t, "testdata/configs.yaml")}) {
		t.Errorf("%+v", got)
	}
}
