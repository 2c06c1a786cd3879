package target

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const kubeconfig = `apiVersion: v1
kind: Config
current-context: c
contexts:
- {name: c, context: {cluster: k, user: u}}
clusters:
- name: k
  cluster:
    server: https://127.0.0.1:1
users:
- name: u
  user:
    token: hunter2
`

func TestKubeconfigAsPeopleSaveIt(t *testing.T) {
	for name, text := range map[string]string{
		"clean":       kubeconfig,
		"CRLF":        strings.ReplaceAll(kubeconfig, "\n", "\r\n"),
		"BOM":         byteOrderMark + kubeconfig,
		"blank lines": "\n" + strings.ReplaceAll(kubeconfig, "\n", "\n\n"),
	} {
		if config, err := RESTConfig([]byte(text)); err != nil || config.Host != "https://127.0.0.1:1" || config.BearerToken != "hunter2" {
			t.Errorf("%s: %v, %v", name, config, err)
		}
	}
}

func TestKubeconfigRefusals(t *testing.T) {
	user := func(line string) string { return kubeconfig + "    " + line + "\n" }
	cluster := func(line string) string {
		return strings.Replace(kubeconfig, "    server:", "    "+line+"\n    server:", 1)
	}
	for want, text := range map[string]string{
		"users[u].exec":                     user("exec: {command: absent}"),
		"users[u].auth-provider":            user("auth-provider: {name: oidc}"),
		"users[u].tokenFile":                user("tokenFile: absent"),
		"users[u].client-certificate":       user("client-certificate: absent"),
		"users[u].client-key":               user("client-key: absent"),
		"clusters[k].certificate-authority": cluster("certificate-authority: absent"),
		"cluster or user is invalid":        cluster("proxy-url: ftp://u:hunter2@127.0.0.1:1"),
		"not a kubeconfig (line 13)":        strings.Replace(kubeconfig, "hunter2", "hunter2: [", 1),
		"not a kubeconfig":                  "hunter2",
		"missing or empty":                  " \n",
		"current-context names no context":  strings.Replace(kubeconfig, "current-context: c", "", 1),
		"names no cluster with a server":    strings.Replace(kubeconfig, "cluster: k", "cluster: other", 1),
	} {
		if _, err := RESTConfig([]byte(text)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("want %q and no secret, got %v", want, err)
		}
	}
}

func TestNamespacesSurviveAnySeparators(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfNDistinct(rapid.StringMatching(`[a-z]([a-z0-9-]{0,5}[a-z0-9])?`), 1, 5, rapid.ID).Draw(t, "names")
		text := rapid.SampledFrom([]string{"", byteOrderMark, "\n"}).Draw(t, "start")
		for _, name := range names {
			text += name + rapid.StringMatching("[, \t\r\n]{1,3}").Draw(t, "separator")
		}
		if got, err := ParseNamespaces(text); err != nil || !slices.Equal(got, slices.Sorted(slices.Values(names))) {
			t.Fatalf("%q gave %v, %v", text, got, err)
		}
	})
}

func TestNamespacesRefusals(t *testing.T) {
	for text, want := range map[string]string{" ,\n": "names no namespace", "a, B": "entry 2 is not", "*": "entry 1 is not"} {
		_, _, err := registration{kubeconfig: kubeconfig, namespaces: text, scoped: true}.parse()
		if err == nil || !strings.Contains(err.Error(), `key "namespaces": `+want) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}
