// Package tree holds a VyOS configuration, and reads, prints and compares it as the router does.
package tree

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/switchyard-operators/switchyard/tests/vyos/schema"
)

// Node is one word of a path: a name, a key or a value. The top of a configuration has no word.
// Values keep the order in which they were set; everything else is kept sorted.
type Node struct {
	Word     string
	Comment  string
	Children []*Node
}

// At returns the node at a path, or nil. It may be called on nil.
func (n *Node) At(path ...string) *Node {
	for _, word := range path {
		if n == nil {
			return nil
		}
		i := slices.IndexFunc(n.Children, func(child *Node) bool { return child.Word == word })
		if i < 0 {
			return nil
		}
		n = n.Children[i]
	}
	return n
}

// Words returns the names, keys or values right below a path.
func (n *Node) Words(path ...string) []string {
	var words []string
	if found := n.At(path...); found != nil {
		for _, child := range found.Children {
			words = append(words, child.Word)
		}
	}
	return words
}

// Value returns the value of a single leaf, or "" if it is not set.
func (n *Node) Value(path ...string) string { return strings.Join(n.Words(path...), "") }

// Set adds a path to a whole configuration, checking nothing, and returns its last node.
func (n *Node) Set(path ...string) *Node {
	spec := schema.At()
	for _, word := range path {
		child := n.At(word)
		if child == nil {
			child = &Node{Word: word}
			n.adopt(child, spec.Kind())
		}
		n, spec = child, spec.At(word)
	}
	return n
}

func (n *Node) adopt(child *Node, kind schema.Kind) {
	switch kind {
	case schema.Single:
		n.Children = []*Node{child}
	case schema.List:
		n.Children = append(n.Children, child)
	default:
		i, _ := slices.BinarySearchFunc(n.Children, child, func(a, b *Node) int { return naturally(a.Word, b.Word) })
		n.Children = slices.Insert(n.Children, i, child)
	}
}

// Delete removes a path from a whole configuration. A leaf or tag goes with its last value or entry; a container stays.
func (n *Node) Delete(path ...string) {
	if len(path) == 0 || n.At(path...) == nil {
		return
	}
	above, last := path[:len(path)-1], path[len(path)-1]
	parent := n.At(above...)
	parent.Children = slices.DeleteFunc(parent.Children, func(child *Node) bool { return child.Word == last })
	if len(parent.Children) == 0 && schema.At(above...).TakesWord() {
		n.Delete(above...)
	}
}

// Clone returns a deep copy.
func (n *Node) Clone() *Node {
	clone := &Node{Word: n.Word, Comment: n.Comment}
	for _, child := range n.Children {
		clone.Children = append(clone.Children, child.Clone())
	}
	return clone
}

// Equal compares two subtrees, either of which may be nil.
func (n *Node) Equal(other *Node) bool {
	if n == nil || other == nil {
		return n == other
	}
	return n.Word == other.Word && n.Comment == other.Comment && slices.EqualFunc(n.Children, other.Children, (*Node).Equal)
}

// All yields every node below this one with its path from here, parents first.
func (n *Node) All() iter.Seq2[[]string, *Node] {
	return func(yield func([]string, *Node) bool) { n.walk(nil, yield) }
}

func (n *Node) walk(path []string, yield func([]string, *Node) bool) bool {
	for _, child := range n.Children {
		below := extend(path, child.Word)
		if !yield(below, child) || !child.walk(below, yield) {
			return false
		}
	}
	return true
}

func extend(path []string, words ...string) []string { return slices.Concat(path, words) }

// naturally orders runs of digits by their number, so that rule 9 comes before rule 10.
func naturally(a, b string) int {
	for x, y := a, b; x != "" && y != ""; {
		xDigits, yDigits := leadingDigits(x), leadingDigits(y)
		if xDigits == "" || yDigits == "" {
			if x[0] != y[0] {
				return cmp.Compare(x[0], y[0])
			}
			x, y = x[1:], y[1:]
			continue
		}
		if order := cmp.Or(cmp.Compare(len(xDigits), len(yDigits)), cmp.Compare(xDigits, yDigits)); order != 0 {
			return order
		}
		x, y = x[len(xDigits):], y[len(yDigits):]
	}
	return cmp.Compare(len(a), len(b))
}

func leadingDigits(s string) string { return s[:len(s)-len(strings.TrimLeft(s, "0123456789"))] }
