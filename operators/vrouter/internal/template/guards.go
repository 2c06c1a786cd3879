package template

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"text/template/parse"
)

// The functions that addGuards calls. A template cannot call them itself, since its parser does not know them.
const (
	guardPrint = "_print"
	guardNeed  = "_need"
	guardRange = "_range"
	guardStep  = "_step"
	guardEnter = "_enter"
	guardLeave = "_leave"
)

// maxNesting bounds the nesting of actions and parentheses. Each "else if" nests once.
const maxNesting = 200

// site is a place in a template where a guard stands.
type site struct {
	line int
	// expression is the source of the value that the guard sees.
	expression string
	// raw allows line breaks in a printed value.
	raw bool
	// cost is the work of one pass through a loop's or a template's body.
	cost int
}

// guards describes a template whose tree has been given the checks that text/template has no hooks for.
type guards struct {
	sites []site
	// textLines finds the line of a piece of literal text by its address, which is all that a writer gets to see.
	textLines map[*byte]int
	// called names the functions that the template uses.
	called map[string]bool
	// quotesKeep is true if a string constant holds a <keep> placeholder.
	quotesKeep bool
}

func (g *guards) printsNothing() bool { return len(g.sites) == 0 }

// rewriter adds the guards to a template.
type rewriter struct {
	guards
	lineStarts []int
	// variableCost is the price of finding a variable among all that the template declares.
	variableCost int
	// cost adds up the nodes seen since the present body began.
	cost    int
	nesting int
	err     error
}

func addGuards(parsed *template.Template, text string) (*guards, error) {
	r := &rewriter{
		guards:       guards{textLines: map[*byte]int{}, called: map[string]bool{}},
		variableCost: strings.Count(text, ":="),
	}
	offset := 0
	for line := range strings.Lines(text) {
		r.lineStarts = append(r.lineStarts, offset)
		offset += len(line)
	}
	// In the order of the source, so that the same fault is reported every time.
	templates := parsed.Templates()
	slices.SortFunc(templates, func(a, b *template.Template) int { return int(a.Root.Pos - b.Root.Pos) })
	for _, t := range templates {
		if root := t.Root; len(root.Nodes) > 0 {
			r.body(root, guardEnter)
			root.Nodes = append(root.Nodes, action(r.guard(guardLeave, root.Pos, site{})))
		}
	}
	return &r.guards, r.err
}

// body makes each pass through a list of nodes pay for all of them.
func (r *rewriter) body(list *parse.ListNode, guard string) {
	outer := r.cost
	r.cost = callCost
	r.list(list)
	list.Nodes = slices.Insert(list.Nodes, 0, action(r.guard(guard, list.Pos, site{cost: r.cost})))
	r.cost = outer
}

func (r *rewriter) list(list *parse.ListNode) {
	if list == nil || !r.descend(list.Pos) {
		return
	}
	for _, node := range list.Nodes {
		r.node(node)
	}
	r.nesting--
}

func (r *rewriter) descend(pos parse.Pos) bool {
	if r.err == nil && r.nesting == maxNesting {
		r.err = errorAt(r.line(pos), fmt.Errorf("the template is nested deeper than the limit of %d", maxNesting))
	}
	r.nesting++
	return r.err == nil
}

func (r *rewriter) node(node parse.Node) {
	r.cost += stepCost
	switch node := node.(type) {
	case *parse.TextNode:
		if len(node.Text) > 0 {
			r.textLines[&node.Text[0]] = r.line(node.Pos)
		}
	case *parse.ActionNode:
		printed := site{expression: describe(node.Pipe.Cmds), raw: printsRaw(node.Pipe)}
		r.pipe(node.Pipe, true)
		if len(node.Pipe.Decl) == 0 {
			node.Pipe.Cmds = append(node.Pipe.Cmds, r.guard(guardPrint, node.Pos, printed))
		}
	case *parse.IfNode:
		// A condition prints nothing, so it may hand a missing value to any function.
		r.pipe(node.Pipe, false)
		r.list(node.List)
		r.list(node.ElseList)
	case *parse.WithNode:
		r.pipe(node.Pipe, true)
		r.list(node.List)
		r.list(node.ElseList)
	case *parse.RangeNode:
		ranged := site{expression: describe(node.Pipe.Cmds)}
		r.pipe(node.Pipe, true)
		node.Pipe.Cmds = append(node.Pipe.Cmds, r.guard(guardRange, node.Pos, ranged))
		r.body(node.List, guardStep)
		r.list(node.ElseList)
	case *parse.TemplateNode:
		r.pipe(node.Pipe, true)
	}
}

// pipe prices a pipeline. If strict, it also keeps missing values from functions that would turn them into text.
func (r *rewriter) pipe(pipe *parse.PipeNode, strict bool) {
	if pipe == nil || !r.descend(pipe.Pos) {
		return
	}
	var guarded []*parse.CommandNode
	source := ""
	for i, command := range pipe.Cmds {
		name := functionOf(command)
		needsValues := strict && name != "" && !takesMissing(name)
		if needsValues && i > 0 {
			guarded = append(guarded, r.guard(guardNeed, command.Pos, site{expression: source}))
		}
		source = describe(pipe.Cmds[i : i+1])
		for j, arg := range command.Args {
			command.Args[j] = r.argument(arg, strict, needsValues && j > 0)
		}
		guarded = append(guarded, command)
	}
	pipe.Cmds = guarded
	r.nesting--
}

func (r *rewriter) argument(arg parse.Node, strict, needed bool) parse.Node {
	r.cost += stepCost
	var source string
	if needed {
		source = brief(arg)
	}
	switch arg := arg.(type) {
	case *parse.IdentifierNode:
		r.called[arg.Ident] = true
		r.cost += callCost
		return arg
	case *parse.PipeNode:
		r.pipe(arg, strict)
	case *parse.ChainNode:
		r.cost += stepCost * len(arg.Field)
		r.argument(arg.Node, strict, false)
	case *parse.FieldNode:
		r.cost += stepCost * len(arg.Ident)
	case *parse.VariableNode:
		r.cost += stepCost*len(arg.Ident) + r.variableCost
	case *parse.StringNode:
		r.quotesKeep = r.quotesKeep || keepPlaceholder.MatchString(arg.Text)
		return arg
	case *parse.DotNode:
	default:
		return arg
	}
	if !needed {
		return arg
	}
	need := r.guard(guardNeed, arg.Position(), site{expression: source})
	need.Args = append(need.Args, arg)
	return pipeline(need)
}

// guard returns a call that hands a guard the number of its site.
func (r *rewriter) guard(name string, pos parse.Pos, at site) *parse.CommandNode {
	at.line = r.line(pos)
	number := &parse.NumberNode{NodeType: parse.NodeNumber, Pos: pos, IsInt: true, Int64: int64(len(r.sites)), Text: strconv.Itoa(len(r.sites))}
	r.sites = append(r.sites, at)
	r.cost += callCost
	return &parse.CommandNode{NodeType: parse.NodeCommand, Pos: pos, Args: []parse.Node{parse.NewIdentifier(name).SetPos(pos), number}}
}

func (r *rewriter) line(pos parse.Pos) int {
	line, _ := slices.BinarySearch(r.lineStarts, int(pos)+1)
	return line
}

func pipeline(command *parse.CommandNode) *parse.PipeNode {
	return &parse.PipeNode{NodeType: parse.NodePipe, Pos: command.Pos, Cmds: []*parse.CommandNode{command}}
}

func action(command *parse.CommandNode) parse.Node {
	return &parse.ActionNode{NodeType: parse.NodeAction, Pos: command.Pos, Pipe: pipeline(command)}
}

func functionOf(command *parse.CommandNode) string {
	if function, ok := command.Args[0].(*parse.IdentifierNode); ok {
		return function.Ident
	}
	return ""
}

// printsRaw is true for a pipeline that goes through raw, and for a string that the template itself spells out.
func printsRaw(pipe *parse.PipeNode) bool {
	literal := len(pipe.Cmds) == 1 && pipe.Cmds[0].Args[0].Type() == parse.NodeString
	return literal || slices.ContainsFunc(pipe.Cmds, func(command *parse.CommandNode) bool { return functionOf(command) == "raw" })
}

// describe spells a pipeline for an error message.
func describe(commands []*parse.CommandNode) string {
	stages := make([]string, len(commands))
	for i, command := range commands {
		words := make([]string, len(command.Args))
		for j, arg := range command.Args {
			words[j] = brief(arg)
		}
		stages[i] = strings.Join(words, " ")
	}
	return fmt.Sprintf("%.100s", strings.Join(stages, " | "))
}

// brief spells an argument. It leaves out parentheses that hold more parentheses, whose depth is not checked yet.
func brief(arg parse.Node) string {
	switch arg := arg.(type) {
	case *parse.ChainNode:
		return brief(arg.Node) + "." + strings.Join(arg.Field, ".")
	case *parse.PipeNode:
		nests := func(n parse.Node) bool { return n.Type() == parse.NodePipe || n.Type() == parse.NodeChain }
		if slices.ContainsFunc(arg.Cmds, func(c *parse.CommandNode) bool { return slices.ContainsFunc(c.Args, nests) }) {
			return "(...)"
		}
		return "(" + describe(arg.Cmds) + ")"
	}
	return arg.String()
}
