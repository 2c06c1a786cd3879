package cli_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

func (f fleet) diff(files, flags string) result {
	return run(files, f.args("diff -n diff -f - "+flags)...)
}

func (f fleet) testDiff(t *testing.T) {
	f.diffSite(t, "diff")
	f.diffSite(t, "diff-too")
	operator := f.answerWith(t, asRouters)
	long := func(last string) string {
		return `commands: "set a 1\nset a 2\nset a 3\nset a ` + last + `"`
	}
	var transcript strings.Builder
	for _, c := range []struct {
		name, files, flags string
		exit               int
		asked              string
	}{
		{"the same params", nameServer("192.0.2.53"), "", 0, "edge.a edge.b edge.c"},
		{"params, and a Secret", nameServer("192.0.2.54") + "{apiVersion: v1, kind: Secret, metadata: {name: bgp}, stringData: {key: hunter2}}", "", 1, "edge.a edge.b edge.c"},
		{"a template", object("Template", "base", `commands: "set system name-server {{ .dns }}\nset service ssh"`), "", 1, "edge.a edge.b edge.c"},
		{"a target", vmTarget("b", "params: {dns: 192.0.2.55}"), "", 1, "edge.b"},
		{"a template that nothing uses", object("Template", "spare", ""), "", 0, ""},
		{"a binding that drops routers", edgeBinding("targetRefs: [{name: a}], suspend: true"), "", 1, "edge.a"},
		{"a selector", edgeBinding("targetSelector: {matchLabels: {role: edge}}, targetRefs: [{name: b}]") + vmTarget("a, labels: {role: edge}", ""), "", 1, "edge.a edge.b"},
		{"a selector that matches nothing", edgeBinding("targetSelector: {matchLabels: {role: none}}"), "", 1, ""},
		{"a config that a binding keeps", direct("edge.a", "a", ""), "", 0, "edge.a"},
		{"a config that changes its target", direct("by-hand", "a", "dryRun: true"), "", 1, "by-hand"},
		{"configs that are not previewed", nameServer("192.0.2.53") + direct("edge.a", "a", "") + direct("x", "a", "dryRun: true, previewOf: z") + direct("rival", "b", ""),
			"", 0, "edge.a edge.b edge.c rival"},
		{"diffs that differ after the cut", object("Config", "one", "targetRef: {name: a}, "+long("4")) + object("Config", "two", "targetRef: {name: b}, "+long("5")), "", 1, "one two"},
		{"two namespaces", nameServer("192.0.2.54") + vmTarget("a, namespace: diff-too", "params: {dns: 192.0.2.54}"), "", 1, "edge.a edge.a edge.b edge.c"},
		{"a rejected line", nameServer("192.0.2.54") + vmTarget("c", "params: {dns: 192.0.2.1/99}"), "", 2, "edge.a edge.b edge.c"},
		{"routers that cannot be asked", vmTarget("new", "") + direct("first", "new", "") + direct("second", "taken", "") +
			object("Target", "a", "provider: {kubevirt: {name: z}}") + vmTarget("d", "targetClusterRef: {name: east}"), "", 2, "second"},
		{"as JSON", nameServer("192.0.2.54") + edgeBinding("targetRefs: [{name: a}, {name: taken}]"), "-o json", 2, "edge.a edge.taken"},
		{"a render that fails", object("Params", "site", "") + direct("lost", "absent", ""), "", 2, ""},
		{"a name that is taken", strings.Replace(edgeBinding("targetRefs: [{name: a}]"), "edge", "by-hand", 1), "", 2, ""},
	} {
		got := f.diff(c.files, c.flags)
		var asked []string
		for _, config := range operator.questions(t) {
			asked = append(asked, config.Spec.PreviewOf)
		}
		if got.exit != c.exit || strings.Join(asked, " ") != c.asked {
			t.Errorf("%s: asked for %q and gave %+v", c.name, asked, got)
		}
		fmt.Fprintf(&transcript, "=== %s\n%s", c.name, got.out)
		if got.err != "" {
			transcript.WriteString("--- standard error\n" + got.err)
		}
	}
	testenv.Golden(t, "diff.txt", []byte(transcript.String()))
	asInTheDemo := strings.NewReplacer("3 routers", "2 routers", "a (edge), b (edge), c (edge)", "router-a (routers), router-b (routers)")
	shown := asInTheDemo.Replace(f.diff(nameServer("192.0.2.54"), "").out)
	if operator.questions(t); !strings.Contains(readFile(t, "../../docs/plugin.md"), "```text\n"+shown+"```") {
		t.Errorf("the manual should show:\n%s", shown)
	}

	t.Run("a target's labels", operator.testLabels)
	t.Run("the config that asks", operator.testQuestion)
	t.Run("routers that do not answer", operator.testSilence)
	t.Run("rights", operator.testDiffRights)
	t.Run("a thousand routers", operator.testThousand)
}

func (s *standIn) testLabels(t *testing.T) {
	const lastApplied = `annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"metadata":{"labels":{"role":"edge"}}}'}`
	s.create(t, inNamespace("labels", object("Template", "base", "commands: set service ssh")+nameServer("none")+
		edgeBinding("targetSelector: {matchLabels: {role: edge}}")+ownedByEdge("applied", "")+ownedByEdge("by-hand", "")+
		vmTarget("applied, labels: {role: edge}, "+lastApplied, "")+vmTarget("by-hand, labels: {role: edge}", "")+vmTarget("joins", "")))
	got := s.diff(vmTarget("applied", "")+vmTarget("by-hand", "")+vmTarget("joins, labels: {role: edge}", ""), "-n labels")
	if !strings.Contains(got.out, "would change: by-hand (edge), joins (edge)\n") || !strings.Contains(got.out, "would lose a config: applied (edge)\n") {
		t.Errorf("%+v", got)
	}
	s.questions(t)
}

func (s *standIn) testQuestion(t *testing.T) {
	s.diff(direct("team, labels: {"+v1.LabelBinding+": edge}", "a",
		"mode: Merge, deletionPolicy: Delete, suspend: true, secretRevisions: {bgp/key: old}, checks: ping 192.0.2.9"), "--timeout 1h")
	config := s.questions(t)[0]
	testenv.GoldenYAML(t, "diff-question", config.Spec)
	expiry, err := time.Parse(time.RFC3339, config.Annotations[v1.AnnotationExpiresAt])
	testenv.Must(t, err)
	if left := time.Until(expiry); left < time.Hour || left > 2*time.Hour || len(config.Labels) != 1 || config.OwnerReferences != nil || config.GenerateName == "" {
		t.Errorf("%+v", config.ObjectMeta)
	}
}

func (s *standIn) testSilence(t *testing.T) {
	start := func(target string) (*running, *v1.VRouterConfig) {
		command := s.start("diff -n diff -f " + writeFile(t, []byte(direct("wait", target, ""))))
		var configs []v1.VRouterConfig
		testenv.Eventually(t, "the router to be asked", func() error {
			if configs = s.asking(t); len(configs) != 1 || configs[0].Status.Conditions == nil {
				return fmt.Errorf("there are %+v", configs)
			}
			return nil
		})
		return command, &configs[0]
	}

	if got := s.diff(direct("wait", "silent", ""), "--timeout 1s"); got.exit != 2 || !strings.HasPrefix(got.out, "1 router gave no answer: silent (wait)\n") {
		t.Errorf("%+v", got)
	}
	s.questions(t)

	command, config := start("stopped")
	command.says(t, "waiting: 1 of 1 to go: stopped (VMNotRunning)")
	self, err := os.FindProcess(os.Getpid())
	testenv.Must(t, err)
	testenv.Must(t, self.Signal(os.Interrupt))
	command.ends(t, 2, "VMNotRunning: The VM is not running\nerror: interrupted")
	testenv.AwaitGone(t, s.Cluster, config)

	command, config = start("stopped")
	previewed(config, v1.Preview{Diff: &v1.Diff{}})
	testenv.Must(t, s.Client.Status().Update(t.Context(), config))
	command.ends(t, 0, "1 router would not change")
	s.questions(t)
}

// testDiffRights uses the Role that the manual gives.
func (s *standIn) testDiffRights(t *testing.T) {
	_, text, _ := strings.Cut(readFile(t, "../../docs/plugin.md"), "```yaml\nrules:")
	text, _, _ = strings.Cut(text, "```")
	rules := *testenv.Parse[[]rbacv1.PolicyRule](t, text)
	reviewer := s.as(t, "reviewer", "diff", rules...)
	if got := reviewer.diff(nameServer("192.0.2.54"), ""); got.exit != 1 || got.err != "" {
		t.Errorf("%+v", got)
	}
	if got := reviewer.run("import -n diff a"); got.exit != 0 {
		t.Errorf("%+v", got)
	}
	for _, verb := range []string{"create", "watch", "delete"} {
		fewer := slices.Clone(rules)
		for i := range fewer {
			fewer[i].Verbs = slices.DeleteFunc(slices.Clone(fewer[i].Verbs), func(v string) bool { return v == verb })
		}
		s.questions(t)
		got := s.as(t, "no-"+verb, "diff", fewer...).diff(nameServer("192.0.2.54"), "")
		if got.exit != 2 || !strings.Contains(got.err, "cannot "+verb) || strings.Contains(got.err, "are left") != (verb == "delete") {
			t.Errorf("without %s: %+v", verb, got)
		}
	}
	for _, config := range s.asking(t) {
		testenv.Must(t, s.Client.Delete(t.Context(), &config))
	}
	s.questions(t)
}

func (s *standIn) testThousand(t *testing.T) {
	s.Namespace(t, "thousand")
	var refs []string
	var group errgroup.Group
	group.SetLimit(16)
	for i := range 1000 {
		name := fmt.Sprintf("r%03d", i)
		refs = append(refs, "{name: "+name+"}")
		group.Go(func() error {
			return s.Client.Create(t.Context(), &v1.VRouterTarget{ObjectMeta: metav1.ObjectMeta{Namespace: "thousand", Name: name}})
		})
	}
	testenv.Must(t, group.Wait())
	files := object("Template", "base", "commands: set service ssh") + nameServer("none") + edgeBinding("targetRefs: ["+strings.Join(refs, ",")+"]")
	got := s.diff(files, "-n thousand --timeout 5m")
	if got.exit != 1 || !strings.HasPrefix(got.out, "1000 routers would change: r000 (edge), ") || strings.Count(got.out, "+ service ssh") != 1 || len(s.questions(t)) != 1000 {
		t.Errorf("%+v", got)
	}
}

func TestDiffNeverExitsWithOneForAnError(t *testing.T) {
	for line, words := range map[string]string{
		"diff":                        "name the input",
		"diff -f":                     "needs an argument",
		"diff --wrong":                "unknown flag",
		"--wrong diff":                "unknown flag",
		"diff -f nowhere.yaml":        "open nowhere.yaml",
		"diff -f - -o wide":           "must be json or yaml",
		"diff -f - --timeout 0":       "greater than zero",
		"diff -f " + site + " -n lab": "absent",
	} {
		if got := run("", append([]string{"--kubeconfig", "absent"}, strings.Fields(line)...)...); got.exit != 2 || !strings.Contains(got.err, words) {
			t.Errorf("%s: %+v", line, got)
		}
	}
}
