package cli_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/target"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
)

const accessChart = "../../charts/target-cluster-access"

func TestThePluginHasTheChartsRules(t *testing.T) {
	read := func(folder string) map[string]string {
		files, err := os.ReadDir(folder)
		testenv.Must(t, err)
		texts := map[string]string{}
		for _, file := range files {
			texts[file.Name()] = readFile(t, filepath.Join(folder, file.Name()))
		}
		return texts
	}
	if diff := cmp.Diff(read(accessChart+"/generated"), read("cluster/roles")); diff != "" {
		t.Errorf("cluster/roles must be a copy of the chart's generated folder:\n%s", diff)
	}
}

// installAccess applies the real chart, and fills its Secret as a controller manager would. It returns the token.
func (f fleet) installAccess(t *testing.T, release, values string) string {
	t.Helper()
	manifests, err := exec.CommandContext(t.Context(), filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), "helm"),
		"template", release, accessChart, "--namespace", "access", "--set", values).Output()
	testenv.Must(t, err)
	f.create(t, string(manifests))
	request := &authenticationv1.TokenRequest{}
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: "access", Name: release}}
	testenv.Must(t, f.Client.SubResource("token").Create(t.Context(), account, request))
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "access", Name: release + "-token"}}
	testenv.Edit(t, f.Cluster, secret, func() {
		secret.Data = map[string][]byte{"token": []byte(request.Status.Token), "ca.crt": f.Config.CAData}
	})
	return request.Status.Token
}

func (f fleet) registration(t *testing.T, name string) *corev1.Secret {
	t.Helper()
	secret := &corev1.Secret{}
	err := f.Client.Get(t.Context(), client.ObjectKey{Namespace: testenv.ClustersNamespace, Name: name}, secret)
	if apierrors.IsNotFound(err) {
		return nil
	}
	testenv.Must(t, err)
	return secret
}

// The one API server is both the management cluster and the target.
func (f fleet) testRegister(t *testing.T) {
	const line = "cluster register north --target-context envtest "
	wantFailure(t, f.run(line), "there is no token of the chart")
	token := f.installAccess(t, "full", "namespaces={b,a}")
	register := func(more string) result {
		got := f.run(line + more)
		if strings.Contains(got.out+got.err, token) || strings.Contains(got.out+got.err, "hunter2") {
			t.Errorf("%s printed a credential", more)
		}
		return got
	}
	f.await(t, line+"--dry-run")
	for more, words := range map[string]string{
		"--namespaces a,c":                   "  secrets in c: create, delete, get, list, patch, watch\n",
		"--server http://192.0.2.1":          "must be a URL such as",
		"--server https://me:hunter2@a.test": "must be a URL such as",
		"--token-secret full-token":          "must be NAMESPACE/NAME",
		"--token-secret c5c3-clusters/east":  "is not a ServiceAccount's token",
		"--clusters-namespace absent":        "create it, or give",
	} {
		wantFailure(t, register(more), words)
	}
	if f.registration(t, "north") != nil {
		t.Fatal("a dry run or a refusal wrote the Secret")
	}

	got := register("")
	stored := f.registration(t, "north")
	if got.exit != 0 || !strings.Contains(got.out, "c5c3-clusters/north created") || !strings.Contains(got.err, "is a local address") {
		t.Fatalf("%+v", got)
	}
	config, err := target.RESTConfig(stored.Data[target.KubeconfigKey])
	testenv.Must(t, err)
	if config.BearerToken != token || config.KeyData != nil || config.Host != strings.TrimSuffix(f.Config.Host, "/") || !bytes.Equal(config.CAData, f.Config.CAData) ||
		string(stored.Data[target.NamespacesKey]) != "a,b" || stored.Labels[target.RegistrationLabel] != "true" {
		t.Errorf("stored %+v, for the namespaces %s", config, stored.Data[target.NamespacesKey])
	}
	if got := register(""); !strings.Contains(got.out, "unchanged") {
		t.Errorf("%+v", got)
	}
	const moved = "--server https://north.example.com:6443 --namespaces a"
	wantFailure(t, register(moved), "(it names another server; it is open to a, b): give --overwrite")
	if f.registration(t, "north").ResourceVersion != stored.ResourceVersion {
		t.Error("the Secret changed without --overwrite")
	}
	got = register(moved + " --overwrite -o json")
	now := f.registration(t, "north")
	if !strings.Contains(got.out, `"action": "replaced"`) || !strings.Contains(got.err, "not north.example.com") ||
		!bytes.Contains(now.Data[target.KubeconfigKey], []byte("north.example.com")) || string(now.Data[target.NamespacesKey]) != "a" {
		t.Errorf("%+v", got)
	}

	f.installAccess(t, "routers", "namespaces={d},operators.ovn=false")
	wantFailure(t, register(""), "choose a token with --token-secret: access/full-token, access/routers-token")
	f.await(t, line+"--token-secret access/routers-token --operators vrouter --overwrite --dry-run")
	wantFailure(t, register("--token-secret access/routers-token"), "nodes across the cluster: get, list, watch")

	t.Run("from a kubeconfig", func(t *testing.T) { f.testRegisterFile(t, stored.Data[target.KubeconfigKey]) })
}

func (f fleet) testRegisterFile(t *testing.T, account []byte) {
	register := func(text, more string) result {
		return run(text, f.args("cluster register south --from-kubeconfig - "+more)...)
	}
	edited := func(change func(*clientcmdapi.Config)) string {
		config, err := clientcmd.Load(account)
		testenv.Must(t, err)
		change(config)
		text, err := clientcmd.Write(*config)
		testenv.Must(t, err)
		return string(text)
	}
	for words, text := range map[string]string{
		"an administrator's credentials":        string(f.Kubeconfig),
		"pods across the cluster: delete, list": string(account),
		"larger than the limit":                 strings.Repeat(" ", 1<<20+1),
		"remove users[north].tokenFile":         edited(func(c *clientcmdapi.Config) { c.AuthInfos["north"].TokenFile = "token" }),
		"trying the credentials":                edited(func(c *clientcmdapi.Config) { c.AuthInfos["north"].Token = "wrong" }),
		"unknown authority":                     edited(func(c *clientcmdapi.Config) { c.Clusters["north"].CertificateAuthorityData = nil }),
	} {
		wantFailure(t, register(text, ""), words)
	}

	withAdmin := edited(func(c *clientcmdapi.Config) { c.AuthInfos["admin"] = &clientcmdapi.AuthInfo{Token: "hunter2"} })
	if got := register(withAdmin, "--namespaces a"); got.exit != 0 || bytes.Contains(f.registration(t, "south").Data[target.KubeconfigKey], []byte("hunter2")) {
		t.Errorf("%+v", got)
	}
	if got := register("\ufeff"+strings.ReplaceAll(string(account), "\n", "\r\n"), "--namespaces a"); !strings.Contains(got.out, "unchanged") {
		t.Errorf("as Windows saves it: %+v", got)
	}
	got := register(string(f.Kubeconfig), "--allow-admin --overwrite")
	if _, scoped := f.registration(t, "south").Data[target.NamespacesKey]; scoped || !strings.Contains(got.out, "in all namespaces") {
		t.Errorf("%+v", got)
	}
}
