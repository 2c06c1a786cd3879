package proxmox

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/proxmox/proxmoxtest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

const secretValue = "hunter2"

// rig is a pool in front of a cluster with two endpoints and the VMs 100 and 101.
type rig struct {
	testing.TB
	*proxmoxtest.Cluster
	first, second *proxmoxtest.Endpoint
	pool          *Pool
	cluster       *v1.ProxmoxCluster
	secret        *corev1.Secret
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	return rigFor(t)
}

func rigFor(t testing.TB) *rig {
	r := &rig{TB: t, Cluster: proxmoxtest.New(secretValue, 100, 101)}
	r.first, r.second = r.Serve(t), r.Serve(t)
	name := metav1.ObjectMeta{Namespace: "site", Name: "pve"}
	r.secret = &corev1.Secret{ObjectMeta: name, Data: map[string][]byte{
		v1.KeyProxmoxTokenID: []byte(proxmoxtest.TokenID), v1.KeyProxmoxTokenSecret: []byte(secretValue), "ca.crt": r.first.CA,
	}}
	ref := v1.SecretReference{Name: "pve"}
	r.cluster = &v1.ProxmoxCluster{ObjectMeta: name, Spec: v1.ProxmoxClusterSpec{
		Endpoints: []string{r.first.URL, r.second.URL}, CredentialsRef: ref, CASecretRef: &v1.CASecretRef{SecretReference: ref, Key: "ca.crt"},
	}}
	scheme := runtime.NewScheme()
	testenv.Must(t, errors.Join(corev1.AddToScheme(scheme), v1.AddToScheme(scheme)))
	store := fake.NewClientBuilder().WithScheme(scheme).WithObjects(r.secret).Build()
	r.pool = NewPool(t.Context(), reconcile.Env{Client: store, Live: store})
	// No answer is late unless a test wants that, however busy the machine is.
	r.pool.patience = time.Minute
	// Nor does a test depend on how long ago the Secret was read.
	r.pool.accessLife = 0
	return r
}

func (r *rig) vm(vmid int32) vm { return newVM(r.pool, r.cluster.DeepCopy(), vmid) }

func (r *rig) store(key, value string) {
	r.secret.Data[key] = []byte(value)
	testenv.Must(r, r.pool.env.Client.Update(r.Context(), r.secret))
}

func (r *rig) change(edit func(*proxmoxtest.VM)) {
	r.With(func(s *proxmoxtest.State) { edit(s.VMs[100]) })
}

func (r *rig) sync() Summary {
	r.Helper()
	summary, err := r.pool.Sync(r.Context(), r.cluster)
	testenv.Must(r, err)
	return summary
}

// want asks a probe, and compares its boot ID or else its reason, and the calls that it made.
func (r *rig) want(probe func(context.Context) (provider.State, error), answer, calls string) provider.State {
	r.Helper()
	r.TakeCalls()
	state, err := probe(r.Context())
	testenv.Must(r, err)
	if got := state.BootID + state.NotReady; !strings.Contains(got, answer) {
		r.Errorf("the probe found %q, want %q", got, answer)
	}
	r.wantCalls(calls)
	return state
}

func (r *rig) wantCalls(want string) {
	r.Helper()
	if got := r.TakeCalls(); got != want {
		r.Errorf("the calls were %q, want %q", got, want)
	}
}

func (r *rig) wantError(err error, part string) {
	r.Helper()
	if err == nil || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), secretValue) {
		r.Errorf("got %v, want an error with %q and no token", err, part)
	}
}

func (r *rig) start(commands string) error {
	change, err := vyos.ParseChange("", commands)
	testenv.Must(r, err)
	return r.vm(100).Start(r.Context(), vyos.Attempt{ID: "a", Change: change, Timeout: time.Minute})
}

// on limits a fault to the requests whose URL holds a text.
func on(part string, fault proxmoxtest.Fault) proxmoxtest.Fault {
	return func(w http.ResponseWriter, r *http.Request, api http.Handler) {
		if strings.Contains(r.URL.Path+"$", part) {
			fault(w, r, api)
			return
		}
		api.ServeHTTP(w, r)
	}
}

func answering(status int, message string) proxmoxtest.Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { proxmoxtest.Refuse(w, status, message) }
}

func replying(body string) proxmoxtest.Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { _, _ = w.Write([]byte(body)) }
}
