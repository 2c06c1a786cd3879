package vyos

import (
	"os"
	"strings"

	"github.com/switchyard-operators/switchyard/tests/vyos/schema"
	"github.com/switchyard-operators/switchyard/tests/vyos/tree"
)

func (r *router) shellAPI(args []string) error {
	if len(args) == 0 {
		return r.notModelled(nil)
	}
	switch operation, args := args[0], args[1:]; {
	case operation == "showConfig":
		return r.showConfig(args)
	case operation == "loadFile" && len(args) == 1:
		return r.loadFile(args[0])
	case operation == "getSessionEnv" && len(args) == 1:
		r.printf(sessionEnvironment, args[0])
		return nil
	case len(args) == 0:
		return r.manageSession(operation)
	default:
		return r.query(operation, args)
	}
}

func (r *router) manageSession(operation string) error {
	switch operation {
	case "inSession":
		return answer(r.inSession())
	case "setupSession":
		return r.setupSession()
	case "teardownSession":
		return r.teardownSession()
	case "sessionChanged":
		return r.sessionChanged()
	}
	return r.notModelled(nil)
}

func (r *router) query(operation string, path []string) error {
	spec := schema.At(path...)
	read := r.candidate
	if strings.Contains(operation, "Active") {
		read = r.active
	}
	var format func(words []string) string
	fits := true
	switch operation {
	case "isMulti":
		return answer(spec.Kind() == schema.List)
	case "isTag":
		return answer(spec.Kind() == schema.Tag)
	case "isLeaf":
		return answer(spec.HoldsValues() || spec.Kind() == schema.Flag)
	case "existsActive":
		format = func([]string) string { return "" }
	case "returnValue", "returnActiveValue":
		fits, format = spec.Kind() == schema.Single, func(words []string) string { return words[0] }
	case "returnValues", "returnActiveValues":
		fits, format = spec.Kind() == schema.List, tree.Quote
	case "listNodes", "listActiveNodes":
		fits, format = !spec.HoldsValues(), tree.Quote
	default:
		return r.notModelled(nil)
	}
	config, err := read()
	if err != nil {
		return err
	}
	if !fits || config.At(path...) == nil {
		return answer(strings.HasPrefix(operation, "list"))
	}
	r.printf("%s", format(config.Words(path...)))
	return nil
}

const (
	activeConfig  = "@ACTIVE"
	workingConfig = "@WORKING"
)

// showRequest asks for one configuration, or for the edits that lead to it from another.
type showRequest struct {
	from, to string
	commands bool
	path     []string
}

func parseShowRequest(args []string) (request showRequest, ok bool) {
	request = showRequest{from: activeConfig, to: workingConfig}
	for i := 0; i < len(args); i++ {
		switch arg, hasNext := args[i], i+1 < len(args); {
		case arg == "--show-active-only":
			request.from, request.to = "", activeConfig
		case arg == "--show-working-only":
			request.from, request.to = "", workingConfig
		case arg == "--show-ignore-edit": // Nothing here can leave the top edit level.
		case arg == "--show-commands":
			request.commands = true
		case arg == "--show-cfg1" && hasNext:
			i++
			request.from = args[i]
		case arg == "--show-cfg2" && hasNext:
			i++
			request.to = args[i]
		case strings.HasPrefix(arg, "-"):
			return request, false
		default:
			request.path = append(request.path, arg)
		}
	}
	return request, true
}

func (r *router) showConfig(args []string) error {
	request, ok := parseShowRequest(args)
	if !ok || request.commands && len(request.path) > 0 {
		return r.notModelled(nil)
	}
	from, err := r.namedConfig(request.from)
	if err != nil {
		return err
	}
	to, err := r.namedConfig(request.to)
	if err != nil {
		return err
	}
	switch {
	case request.from != "" && !request.commands:
		return r.notModelled(nil)
	case schema.At(request.path...) == nil:
		r.printf("Specified configuration path is not valid\n")
		return exitInvalidPath
	case request.from == "" && to.Show(request.path...) == "":
		r.printf("Configuration under specified path is empty\n")
		return exitEmptyConfig
	case request.commands:
		r.printf("%s", tree.Compare(from, to).Commands())
	default:
		r.printf("%s", to.Show(request.path...))
	}
	return nil
}

func (r *router) namedConfig(name string) (*tree.Node, error) {
	switch name {
	case "":
		return &tree.Node{}, nil
	case activeConfig:
		return r.active()
	case workingConfig:
		return r.candidate()
	}
	if text, err := os.ReadFile(name); err == nil {
		config, err := tree.Parse(string(text))
		if err == nil {
			return config, nil
		}
		r.printf("%v\n", err)
	}
	r.printf("Cannot parse specified config file(s)\n")
	return nil, exitUnparsable
}
