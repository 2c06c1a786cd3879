package dist

import (
	"encoding/base64"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/validate"

	"github.com/switchyard-operators/switchyard/tests/lab/images"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

type privateRegistry struct {
	host   string
	writes atomic.Int64
}

// startRegistry serves on loopback, and logs the user in as "docker login" would.
func startRegistry(t *testing.T) *privateRegistry {
	r, handler := &privateRegistry{}, registry.New(registry.Logger(log.New(io.Discard, "", 0)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if user, password, _ := request.BasicAuth(); user != "team" || password != "s3cret" {
			w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		if request.Method != http.MethodGet && request.Method != http.MethodHead {
			r.writes.Add(1)
		}
		handler.ServeHTTP(w, request)
	}))
	t.Cleanup(server.Close)
	r.host = server.Listener.Addr().String()
	r.login(t, "s3cret")
	return r
}

func (r *privateRegistry) login(t *testing.T, password string) {
	dir := t.TempDir()
	config := fmt.Appendf(nil, `{"auths": {%q: {"auth": %q}}}`, r.host, base64.StdEncoding.EncodeToString([]byte("team:"+password)))
	must(t, writeTree(dir, file{name: "config.json", content: config}))
	t.Setenv("DOCKER_CONFIG", dir)
	t.Setenv("HELM_REGISTRY_CONFIG", filepath.Join(dir, "config.json"))
	t.Setenv("HELM_CACHE_HOME", dir)
}

func TestPushedImagesAndChartsCanBePulled(t *testing.T) {
	helm := got(got(toolbox.Open(io.Discard))(t).Path(t.Context(), toolbox.Helm))(t)
	dir, r := build(t, release(t)), startRegistry(t)
	must(t, Push(t.Context(), dir, r.host+"/net/", io.Discard))

	for _, operator := range images.Operators {
		tag := got(name.NewTag(r.host + "/net/" + operator + ":" + version))(t)
		for _, arch := range []string{"amd64", "arm64"} {
			image := got(remote.Image(tag, remote.WithAuthFromKeychain(authn.DefaultKeychain), remote.WithPlatform(v1.Platform{OS: "linux", Architecture: arch})))(t)
			must(t, validate.Image(image))
			config := got(image.ConfigFile())(t)
			if config.Architecture != arch || config.Config.User != "65532:65532" || config.Config.Labels["org.opencontainers.image.version"] != version ||
				!slices.Equal(config.Config.Entrypoint, []string{"/usr/bin/" + operator}) {
				t.Errorf("%s for %s is configured as %+v", tag, arch, config)
			}
			files := got(untar(mutate.Extract(image)))(t)
			if len(files) != 1 || files[0].name != "usr/bin/"+operator || !files[0].executable || string(files[0].content) != operator+" "+version+" linux/"+arch {
				t.Errorf("%s for %s holds %+v", tag, arch, files)
			}
		}
	}

	pulled := t.TempDir()
	for _, chart := range chartNames {
		packaged := chart + "-" + version + ".tgz"
		run(t, pulled, helm, "pull", "--plain-http", "--version", version, "oci://"+r.host+"/net/charts/"+chart)
		run(t, pulled, "cmp", packaged, filepath.Join(dir, packaged))
	}
	for _, operator := range images.Operators {
		rendered := run(t, pulled, helm, "template", operator+"-"+version+".tgz", "--kube-version=1.34.0", "--set", "image.repository=example.com/x")
		if !strings.Contains(rendered, `image: "example.com/x:`+version+`"`) || !strings.Contains(rendered, "kind: CustomResourceDefinition") {
			t.Errorf("the chart %s lacks its CRDs or this version's image", operator)
		}
	}

	must(t, Push(t.Context(), dir, r.host+"/net", io.Discard))
}

func TestRefusedPushWritesNothing(t *testing.T) {
	dir, r := build(t, release(t)), startRegistry(t)
	must(t, Push(t.Context(), dir, r.host, io.Discard))
	writes := r.writes.Load()
	only := func(platforms string) string {
		narrow := release(t)
		narrow.Platforms = platforms
		return build(t, narrow)
	}

	wantError(t, Push(t.Context(), only("linux/arm64"), r.host, io.Discard), "ovn-operator:"+version+" exists with other content")
	wantError(t, Push(t.Context(), only("darwin/arm64"), r.host, io.Discard), "holds no image")
	wantError(t, Push(t.Context(), dir, r.host+"/Upper Case", io.Discard), "REGISTRY")
	// With no release to push, these could reach no registry even if they were let through.
	for _, bad := range []string{"", "team", "team/switchyard", "http://" + r.host} {
		wantError(t, Push(t.Context(), t.TempDir(), bad, io.Discard), "REGISTRY must be a host")
	}
	wantError(t, Push(t.Context(), t.TempDir(), r.host, io.Discard), `run "make dist" first`)

	damaged := only("")
	must(t, os.Truncate(filepath.Join(damaged, ImageArchive("vrouter-operator", version)), 512))
	wantError(t, Push(t.Context(), damaged, r.host+"/other", io.Discard), "does not match checksums.txt")

	r.login(t, "wrong")
	wantError(t, Push(t.Context(), dir, r.host+"/other", io.Discard), "401")
	if r.writes.Load() != writes {
		t.Errorf("the registry got %d more writes", r.writes.Load()-writes)
	}
}
