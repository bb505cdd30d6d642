package work

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const root = "../../.."

// sources parses the Go files under a folder of the project, apart from tests.
func sources(t *testing.T, folder string, visit func(path string, file *ast.File)) {
	t.Helper()
	err := filepath.WalkDir(filepath.Join(root, folder), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err == nil {
			visit(filepath.ToSlash(path), file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// costlyNames finds what searches or draws by its signature, so that it also finds what is added later:
// a search takes a context, and a picture is bytes. Functions are named as in ai.Choose, methods as in .Choose.
func costlyNames(t *testing.T) map[string]bool {
	has := func(fields *ast.FieldList, kind string) bool {
		return fields != nil && slices.ContainsFunc(fields.List, func(f *ast.Field) bool { return types.ExprString(f.Type) == kind })
	}
	costly := map[string]bool{"ai.NewEngine": true, "ai.NewPool": true}
	for _, folder := range []string{"ai", "render"} {
		sources(t, folder, func(path string, file *ast.File) {
			for _, declaration := range file.Decls {
				f, ok := declaration.(*ast.FuncDecl)
				switch {
				case !ok || !f.Name.IsExported() || strings.Contains(path, "/internal/"):
				case f.Recv == nil && (has(f.Type.Params, "context.Context") || has(f.Type.Results, "[]byte")):
					costly[file.Name.Name+"."+f.Name.Name] = true
				case file.Name.Name == "coach" && has(f.Type.Params, "context.Context"):
					costly["."+f.Name.Name] = true
				}
			}
		})
	}
	return costly
}

// bypasses lists the costly names that a file uses, other than as methods of the Workers.
func bypasses(file *ast.File, costly map[string]bool) (found []string) {
	ast.Inspect(file, func(node ast.Node) bool {
		if s, ok := node.(*ast.SelectorExpr); ok {
			name := types.ExprString(s)
			viaWorkers := strings.HasSuffix(strings.ToLower(types.ExprString(s.X)), ".work")
			if costly[name] || costly["."+s.Sel.Name] && !viaWorkers {
				found = append(found, name)
			}
		}
		return true
	})
	return found
}

func TestOnlyThisPackageSearchesOrDraws(t *testing.T) {
	costly := costlyNames(t)
	var own []string
	sources(t, "bot", func(path string, file *ast.File) {
		if found := bypasses(file, costly); file.Name.Name == "work" {
			own = append(own, found...)
		} else if len(found) > 0 {
			t.Errorf("%s uses %v. Give work.Workers a method for that, so that it takes its turn", path, found)
		}
	})
	for _, name := range []string{"ai.Choose", "opponent.Choose", "ai.Open", "coach.Suggest", "coach.ReviewGame", "render.PNG", "render.GIF"} {
		if !slices.Contains(own, name) {
			t.Errorf("the check does not find %s here, so it would miss it elsewhere", name)
		}
	}
}
