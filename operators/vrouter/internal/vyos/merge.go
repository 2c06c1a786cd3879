package vyos

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Owned spells a change out as what a Merge config owns: a set command for each path, then the comments.
// A delete line takes back what the change set before it. Anything else is not the config's to delete.
func (c Change) Owned() (Commands, error) {
	owned := c.Block.edits(nil)
	for _, command := range c.Commands {
		if command.Verb != Delete {
			owned = append(owned, command)
			continue
		}
		before := len(owned)
		owned = slices.DeleteFunc(owned, func(earlier Command) bool { return hasPrefix(earlier.path(), command.Words) })
		if len(owned) == before {
			return nil, fmt.Errorf("commands %w", &LineError{Line: command.Line, Err: errors.New(
				"in mode Merge, delete can only take back what the config itself sets; to remove a path that it set before, drop that line")})
		}
	}
	slices.SortStableFunc(owned, func(a, b Command) int { return strings.Compare(string(b.Verb), string(a.Verb)) })
	return owned, nil
}

// edits are the commands that would build the tree under a parent, comments included.
func (t Tree) edits(parent []string) Commands {
	var edits Commands
	for _, node := range t {
		path := slices.Concat(parent, node.Words)
		if len(node.Children) == 0 {
			edits = append(edits, Command{Verb: Set, Words: path, Line: node.Line, inBlock: true})
		}
		edits = append(edits, node.Children.edits(path)...)
		if node.Comment == "" {
			continue
		}
		// A leaf has the comment, not its value.
		if len(node.Words) > 1 && !node.Braces {
			path = path[:len(path)-1]
		}
		edits = append(edits, Command{Verb: Comment, Words: slices.Concat(path, []string{node.Comment}), Line: node.Line, inBlock: true})
	}
	return edits
}

// path leaves out the text of a comment.
func (c Command) path() []string {
	if c.Verb == Comment {
		return c.Words[:len(c.Words)-1]
	}
	return c.Words
}

func hasPrefix(path, prefix []string) bool {
	return len(path) >= len(prefix) && slices.Equal(path[:len(prefix)], prefix)
}
