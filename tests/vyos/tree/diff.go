package tree

import (
	"slices"
	"strings"

	"github.com/switchyard-operators/switchyard/tests/vyos/schema"
)

// Diff is the edits that turn one configuration into another, in the order in which they apply.
type Diff struct {
	Deletes [][]string
	Sets    [][]string
	// Comments are paths followed by their text. An empty text removes the comment.
	Comments [][]string
}

// Compare returns the edits from one whole configuration to another.
func Compare(from, to *Node) Diff {
	var diff Diff
	diff.add(nil, from, to)
	return diff
}

func (d *Diff) add(path []string, from, to *Node) {
	if from == nil {
		from = &Node{}
		if len(to.Children) == 0 {
			d.Sets = append(d.Sets, path)
		}
	}
	if from.Comment != to.Comment {
		d.Comments = append(d.Comments, extend(path, to.Comment))
	}
	kind := schema.At(path...).Kind()
	if kind == schema.List && len(from.Children) > 0 && !slices.Equal(from.Words(), to.Words()) {
		d.Deletes = append(d.Deletes, path)
		d.add(path, nil, &Node{Children: to.Children})
		if to.Comment != "" && from.Comment == to.Comment {
			d.Comments = append(d.Comments, extend(path, to.Comment))
		}
		return
	}
	words := slices.Concat(from.Words(), to.Words())
	if kind != schema.List {
		slices.SortFunc(words, naturally)
	}
	seen := map[string]bool{}
	for _, word := range words {
		switch {
		case seen[word]:
		case to.At(word) != nil:
			d.add(extend(path, word), from.At(word), to.At(word))
		case kind != schema.Single:
			d.Deletes = append(d.Deletes, extend(path, word))
		}
		seen[word] = true
	}
}

// Empty reports whether there is nothing to edit.
func (d Diff) Empty() bool { return len(d.Deletes)+len(d.Sets)+len(d.Comments) == 0 }

// Apply makes the edits in a whole configuration.
func (d Diff) Apply(config *Node) {
	for _, path := range d.Deletes {
		config.Delete(path...)
	}
	for _, path := range d.Sets {
		config.Set(path...)
	}
	for _, words := range d.Comments {
		if node := config.At(words[:len(words)-1]...); node != nil {
			node.Comment = words[len(words)-1]
		}
	}
}

// Commands prints the edits as showConfig --show-commands does.
func (d Diff) Commands() string {
	var text strings.Builder
	write := func(verb string, paths [][]string) {
		for _, path := range paths {
			text.WriteString(verb + " " + Quote(path) + "\n")
		}
	}
	write("delete", d.Deletes)
	write("set", d.Sets)
	write("comment", d.Comments)
	return text.String()
}

// Quote puts each word in single quotes. Like the router, it escapes nothing.
func Quote(words []string) string {
	if len(words) == 0 {
		return ""
	}
	return "'" + strings.Join(words, "' '") + "'"
}
