// Package schema says which configuration paths and values the VyOS double accepts.
package schema

// Kind is what one word of a configuration path stands for.
type Kind int

// The kinds of words. In "interfaces ethernet eth0 mtu 1500" they are Container, Tag, Key, Single and Value.
const (
	Unknown Kind = iota
	Container
	Tag
	Key
	Flag
	Single
	List
	Value
)

// Node describes one word of a path. A nil Node stands for a word that the schema lacks.
type Node struct {
	// Rule constrains a Key or a Value.
	Rule Rule
	// Priority is above zero on a subtree that a commit applies as a whole. Lower goes first.
	Priority int

	kind  Kind
	named map[string]*Node
	free  *Node
}

// Kind returns what the word stands for.
func (n *Node) Kind() Kind {
	if n == nil {
		return Unknown
	}
	return n.kind
}

// HoldsValues reports whether the words below this one are values.
func (n *Node) HoldsValues() bool { return n.Kind() == Single || n.Kind() == List }

// TakesWord reports whether a path is incomplete without a key or value after this word.
func (n *Node) TakesWord() bool { return n.HoldsValues() || n.Kind() == Tag }

// At follows a path from this word.
func (n *Node) At(path ...string) *Node {
	for _, word := range path {
		switch {
		case n == nil:
			return nil
		case n.free != nil:
			n = n.free
		default:
			n = n.named[word]
		}
	}
	return n
}

// At follows a path from the top of the configuration.
func At(path ...string) *Node { return root.At(path...) }

type children map[string]*Node

func container(named children) *Node { return &Node{kind: Container, named: named} }

func tag(key Rule, named children) *Node {
	return &Node{kind: Tag, free: &Node{kind: Key, Rule: key, named: named}}
}

func flag() *Node { return &Node{kind: Flag} }

func single(value Rule) *Node { return &Node{kind: Single, free: &Node{kind: Value, Rule: value}} }

func list(value Rule) *Node { return &Node{kind: List, free: &Node{kind: Value, Rule: value}} }

// priority makes the node, or each entry of a tag, a subtree that commits as a whole.
func (n *Node) priority(priority int) *Node {
	if n.kind == Tag {
		n.free.Priority = priority
	} else {
		n.Priority = priority
	}
	return n
}
