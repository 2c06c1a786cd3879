package operator

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"sync"
	"testing"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// proxy stands between the operator and the target, and refuses the requests that a case picks.
type proxy struct {
	next     http.Handler
	refusals sync.Map
}

// refuse answers with the code each request whose "METHOD /path" matches, until mend is called. Discovery of a group
// is "GET /apis/GROUP/VERSION$": 404 there hides a kind that the operator has not found yet, and 500 fails the look.
func (p *proxy) refuse(pattern string, code int) (mend func()) {
	request := regexp.MustCompile(pattern)
	p.refusals.Store(request, code)
	return func() { p.refusals.Delete(request) }
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for request, code := range p.refusals.Range {
		if request.(*regexp.Regexp).MatchString(r.Method + " " + r.URL.Path) {
			http.Error(w, "refused by the proxy", code.(int))
			return
		}
	}
	if r.URL.Path == "/api" || r.URL.Path == "/apis" {
		// Aggregated discovery would tell of every group at once.
		r.Header.Set("Accept", "application/json")
	}
	p.next.ServeHTTP(w, r)
}

// behind is a site on the target that the operator reaches through the proxy, registered under the namespace's name.
func (w *world) behind(t *testing.T, p *proxy, namespace string) *site {
	t.Helper()
	address, err := url.Parse(w.target.Config.Host)
	testenv.Must(t, err)
	forward := httputil.NewSingleHostReverseProxy(address)
	forward.ErrorLog = log.New(io.Discard, "", 0)
	forward.Transport, err = rest.TransportFor(w.target.Config)
	testenv.Must(t, err)
	p.next = forward
	server := httptest.NewServer(p)

	kubeconfig, err := clientcmd.Write(clientcmdapi.Config{
		CurrentContext: "proxy",
		Contexts:       map[string]*clientcmdapi.Context{"proxy": {Cluster: "proxy"}},
		Clusters:       map[string]*clientcmdapi.Cluster{"proxy": {Server: server.URL}},
	})
	testenv.Must(t, err)
	s := w.remote(t, namespace)
	s.ref = &api.TargetClusterRef{Name: namespace}
	registration := w.management.Register(t, namespace, kubeconfig, namespace)
	t.Cleanup(func() {
		p.refusals.Clear()
		testenv.Eventually(t, "the case's resources are swept", s.emptied)
		testenv.Must(t, w.management.Client.Delete(context.Background(), registration))
		// Close waits for the watches, which end with the registration.
		server.Close()
	})
	return s
}

func (s *site) emptied() error {
	var centrals v1alpha1.OVNCentralList
	var chassis v1alpha1.OVNChassisList
	for _, list := range []client.ObjectList{&centrals, &chassis} {
		if err := s.management.Client.List(context.Background(), list, client.InNamespace(s.namespace)); err != nil {
			return err
		}
	}
	if len(centrals.Items)+len(chassis.Items) > 0 {
		return fmt.Errorf("there are still %+v and %+v", centrals.Items, chassis.Items)
	}
	return nil
}
