package vyos

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// hiddenMarker starts what secrets.sh puts in place of a secret in an import.
const hiddenMarker = "<hidden:"

// keepPlaceholder matches a word that stands for the one which the router has in its place.
var keepPlaceholder = regexp.MustCompile(`^<keep(?::\d+/\d+)?>$`)

// hasKeep is true if the change has a placeholder for a value of the router's.
func (c Change) hasKeep() bool {
	found := false
	c.eachText(func(text *string, _ textRole) { found = found || keepPlaceholder.MatchString(*text) })
	return found
}

func (n *Node) keeps() bool { return len(n.Words) > 1 && keepPlaceholder.MatchString(n.Words[1]) }

// withoutKept takes the nodes with a placeholder out of a block and returns them as edits, which the router can fill
// in. A list goes as a whole, so that it keeps its order.
func (t Tree) withoutKept(parent []string) (rest Tree, kept Commands) {
	keptLists := map[string]bool{}
	for _, node := range t {
		if !node.Braces && node.keeps() {
			keptLists[node.Words[0]] = true
		}
	}
	for _, node := range t {
		if node.keeps() || keptLists[node.Words[0]] {
			kept = append(kept, Tree{node}.edits(parent)...)
			continue
		}
		twin := *node
		var below Commands
		twin.Children, below = node.Children.withoutKept(slices.Concat(parent, node.Words))
		rest, kept = append(rest, &twin), append(kept, below...)
	}
	return rest, kept
}

// parseImport turns a router's configuration, with its secrets hidden, into a block that keeps them.
func parseImport(text string) (string, error) {
	block, err := ParseBlock(text)
	if err != nil {
		return "", fmt.Errorf("the router's configuration cannot be written as a config block: %w", err)
	}
	block.keepHidden()
	config := block.String()
	return config, CheckSize(config, "")
}

func (t Tree) keepHidden() {
	total, seen := map[string]int{}, map[string]int{}
	for _, node := range t {
		total[node.Words[0]]++
	}
	for _, node := range t {
		name := node.Words[0]
		seen[name]++
		node.Children.keepHidden()
		switch {
		case len(node.Words) == 1 || !strings.HasPrefix(node.Words[1], hiddenMarker):
		case total[name] == 1:
			node.Words[1] = "<keep>"
		default:
			node.Words[1] = fmt.Sprintf("<keep:%d/%d>", seen[name], total[name])
		}
	}
}
