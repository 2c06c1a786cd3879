package status

import (
	"fmt"
	"strings"

	"github.com/switchyard-operators/switchyard/internal/cli/kinds"
	"github.com/switchyard-operators/switchyard/internal/cli/output"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// shownAlike is how many routers with the same trouble are shown in full.
const shownAlike = 3

// view is a fleet, and how its text is laid out.
type view struct {
	Fleet
	expand bool
}

// node is a heading, the lines below it, and its branches.
type node struct {
	lines    []string
	children []node
}

func (n node) draw(out *strings.Builder, first, rest string) {
	out.WriteString(first + n.lines[0] + "\n")
	stem := "  "
	if len(n.children) > 0 {
		stem = "│ "
	}
	for _, line := range n.lines[1:] {
		out.WriteString(strings.TrimRight(rest+stem+line, " ") + "\n")
	}
	for i, child := range n.children {
		if i < len(n.children)-1 {
			child.draw(out, rest+"├─ ", rest+"│  ")
		} else {
			child.draw(out, rest+"└─ ", rest+"   ")
		}
	}
}

func (v view) String() string {
	var out strings.Builder
	for _, cluster := range v.Clusters {
		root := node{lines: cluster.heading()}
		for _, resources := range output.GroupBy(cluster.Resources, func(r kinds.Report) string { return r.Namespace }) {
			root.children = append(root.children, node{[]string{"namespace " + resources[0].Namespace}, v.branches(resources)})
		}
		if len(root.children) == 0 {
			root.lines[0] += ": nothing to show"
		}
		root.draw(&out, "", "")
	}
	out.WriteString("\n" + v.total())
	if len(v.Forbidden) > 0 {
		out.WriteString("\nNot shown, because you may not list them: " + strings.Join(v.Forbidden, ", ") + ".")
	}
	return out.String()
}

func (c Cluster) heading() []string {
	switch name := "target cluster " + c.Name; c.Registration {
	case Present:
		return []string{name}
	case Missing:
		return []string{name + ": not registered", "→ kubectl switchyard cluster register " + c.Name + " --target-context CONTEXT"}
	case Unknown:
		return []string{name + " (you may not list the registrations)"}
	default:
		return []string{"management cluster"}
	}
}

func (f Fleet) total() string {
	all, counts := 0, map[kinds.State]int{}
	for _, cluster := range f.Clusters {
		for _, resource := range cluster.Resources {
			all++
			counts[resource.State]++
		}
	}
	if all == 0 {
		return "No resources found in " + scope(f.Namespace) + "."
	}
	var parts []string
	for _, state := range []kinds.State{
		kinds.Ready, kinds.Stalled, kinds.NotReady, kinds.Drifted, kinds.Progressing, kinds.Previewed, kinds.Unseen, kinds.Suspended, kinds.Deleting,
	} {
		if counts[state] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[state], state))
		}
	}
	return fmt.Sprintf("%s in %s: %s.", output.Count(all, "resource"), scope(f.Namespace), strings.Join(parts, ", "))
}

// branches shows the resources of one namespace. Of the routers, the ill come first.
func (v view) branches(resources []kinds.Report) []node {
	var branches []node
	var parts []kinds.Report
	for _, r := range resources {
		if r.Kind == v1.KindTarget || r.Kind == v1.KindConfig {
			parts = append(parts, r)
		} else {
			branches = append(branches, node{r.Lines(), v.databases(r)})
		}
	}
	var well []router
	for _, alike := range output.GroupBy(routersOf(parts), router.trouble) {
		if alike[0].trouble() == "" {
			well = alike
			continue
		}
		branches = append(branches, v.fold(alike, shownAlike, "with the same trouble")...)
	}
	return append(branches, v.fold(well, 0, "Ready")...)
}

// databases shows the members of those that are ill, or being changed.
func (v view) databases(central kinds.Report) []node {
	var nodes []node
	for _, db := range central.Databases {
		if v.expand || !db.AtRest() {
			nodes = append(nodes, node{lines: db.Lines()})
		}
	}
	return nodes
}

func (v view) fold(routers []router, shown int, what string) []node {
	var nodes []node
	var folded []string
	for i, r := range routers {
		if i < shown || v.expand {
			nodes = append(nodes, r.node())
		} else {
			folded = append(folded, routerName(r[0]))
		}
	}
	if len(folded) > 0 {
		nodes = append(nodes, node{lines: []string{fmt.Sprintf("%s %s: %s", output.Count(len(folded), "router"), what, output.Some(folded))}})
	}
	return nodes
}

// router is a target and then its configs. The target is absent if it does not exist or may not be read.
type router []kinds.Report

func routersOf(parts []kinds.Report) []router {
	var routers []router
	for _, group := range output.GroupBy(parts, routerName) {
		routers = append(routers, group)
	}
	return routers
}

func routerName(part kinds.Report) string {
	if part.Kind == v1.KindConfig {
		return part.Target
	}
	return part.Name
}

// trouble is equal for routers that are ill in the same way, and empty for one that is well.
func (r router) trouble() string {
	var trouble string
	for _, part := range r {
		if part.State != kinds.Ready {
			trouble += part.Kind + "/" + string(part.State) + "/" + part.Reason + " "
		}
	}
	return trouble
}

func (r router) node() node {
	top, configs := kinds.Report{}, r
	n := node{lines: []string{"router " + routerName(r[0])}}
	if r[0].Kind == v1.KindTarget {
		top, configs = r[0], r[1:]
		n.lines = top.Lines()
	}
	for _, config := range configs {
		// A config that only waits for its router would repeat it.
		if config.Reason != "" && config.Reason == top.Reason {
			config.Message, config.Advice = "", ""
		}
		n.children = append(n.children, node{lines: config.Lines()})
	}
	return n
}
