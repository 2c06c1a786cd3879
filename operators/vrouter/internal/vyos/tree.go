package vyos

import (
	"slices"
	"strings"
)

// Node is a container, a keyed entry, a leaf or a flag. Only the router's schema can tell which.
type Node struct {
	// Words is a name, or a name and its key or value.
	Words   []string
	Comment string
	// Braces is true if the node was written with braces, even empty ones.
	Braces   bool
	Children Tree
	Line     int
}

// Tree is a config block, or the inside of one pair of braces.
type Tree []*Node

// Folded returns a tree in which each container and keyed entry appears once.
//
// A leaf keeps all its values in order, because only the router knows whether it is a list, which takes them all,
// or a single value, which takes the last.
func (t Tree) Folded() Tree { return t.clone().fold() }

func (t Tree) clone() Tree {
	var copied Tree
	for _, node := range t {
		twin := *node
		twin.Words, twin.Children = slices.Clone(node.Words), node.Children.clone()
		copied = append(copied, &twin)
	}
	return copied
}

// fold is Folded for a tree that nothing else holds, and takes that apart.
func (t Tree) fold() Tree {
	if len(t) > 1 {
		t = t.foldSiblings()
	}
	for _, node := range t {
		node.Children = node.Children.fold()
	}
	return t
}

func (t Tree) foldSiblings() Tree {
	type identity struct {
		name, value string
		hasValue    bool
	}
	folded := t[:0]
	seen := make(map[identity]*Node, len(t))
	lastOfName := map[string]*Node{}
	for _, node := range t {
		id := identity{name: node.Words[0], value: node.Words[len(node.Words)-1], hasValue: len(node.Words) > 1}
		same := seen[id]
		if same == nil || !same.Braces && !node.Braces && lastOfName[id.name] != same {
			folded = append(folded, node)
			seen[id], lastOfName[id.name] = node, node
			continue
		}
		same.Braces = same.Braces || node.Braces
		same.Children = append(same.Children, node.Children...)
		if node.Comment != "" {
			same.Comment = node.Comment
		}
	}
	return folded
}

// String prints the tree in the syntax that the router's loader reads.
func (t Tree) String() string {
	var out strings.Builder
	t.print(&out, "")
	return out.String()
}

func (t Tree) print(out *strings.Builder, indent string) {
	for _, node := range t {
		if node.Comment != "" {
			out.WriteString(indent + "/* " + node.Comment + " */\n")
		}
		out.WriteString(indent + node.Words[0])
		if len(node.Words) > 1 {
			out.WriteString(" " + quote(node.Words[1], `"`))
		}
		if node.Braces {
			out.WriteString(" {\n")
			node.Children.print(out, indent+"    ")
			out.WriteString(indent + "}")
		}
		out.WriteString("\n")
	}
}

// walk visits the set commands that would build the tree, until visit returns false. Words is reused between visits.
func (t Tree) walk(parent []string, visit func(Command) bool) bool {
	for _, node := range t {
		path := append(parent, node.Words...) //nolint:gocritic // Siblings share the parent's array on purpose.
		if len(node.Children) == 0 && !visit(Command{Verb: Set, Words: path, Line: node.Line, inBlock: true}) {
			return false
		}
		if !node.Children.walk(path, visit) {
			return false
		}
	}
	return true
}
