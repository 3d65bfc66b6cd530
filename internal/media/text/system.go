package text

import (
	"cmp"
	"io"
	"io/fs"
	"log"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/fontscan"

	"github.com/fxdemo/fxdemo/internal/host/disk"
)

// The fonts are listed here because fontscan's own index fails without a folder
// to write to. Only their letters are read, until one is needed.

type installed struct {
	family  string
	rank    int     // of the family: the lowest is preferred
	oddness float64 // of the style, from upright and medium
	letters font.Cmap
	load    func() (*font.Font, error)
}

// systemFonts is the plainest style of each family, best first.
var systemFonts = sync.OnceValue(func() []installed {
	folders, _ := fontscan.DefaultFontDirectories(log.New(io.Discard, "", 0)) // then there are no fonts
	families := map[string]installed{}
	for _, folder := range folders {
		_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, _ fs.DirEntry, _ error) error {
			if slices.Contains([]string{".ttf", ".otf", ".ttc", ".otc"}, strings.ToLower(filepath.Ext(path))) {
				addFont(families, path)
			}
			return nil
		})
	}
	var all []installed
	for _, family := range families {
		all = append(all, family)
	}
	slices.SortFunc(all, func(a, b installed) int { return cmp.Or(a.rank-b.rank, strings.Compare(a.family, b.family)) })
	return all
})

// addFont notes the first font in a file, unless it is damaged.
func addFont(families map[string]installed, path string) {
	defer func() { _ = recover() }()
	file, _, err := disk.Open(path)
	if err != nil {
		return
	}
	defer file.Close()
	loaders, err := opentype.NewLoaders(file)
	if err != nil {
		return
	}
	has := func(table string) bool { return loaders[0].HasTable(opentype.MustNewTag(table)) }
	description, _ := font.Describe(loaders[0], nil)
	style := description.Aspect
	style.SetDefaults()
	plainToo := description.Family == "Segoe UI Emoji" // it has outlines for where layered colours are not drawn
	entry := installed{family: description.Family,
		rank: rankOf(description.Family, has("CBDT") || has("sbix") || plainToo)}
	entry.oddness = math.Abs(float64(style.Weight - font.WeightMedium))
	entry.oddness += 1e4 * math.Abs(float64(style.Stretch-font.StretchNormal))
	if style.Style != font.StyleNormal {
		entry.oddness += 1e3
	}
	rival, ok := families[entry.family]
	if ok && rival.oddness <= entry.oddness || has("COLR") && !plainToo {
		return
	}
	raw, _ := loaders[0].RawTable(opentype.MustNewTag("cmap")) // parsing then fails
	table, _, err := tables.ParseCmap(raw)
	if err == nil {
		entry.letters, _, err = font.ProcessCmap(table, tables.FPNone)
	}
	if err == nil {
		entry.load = sync.OnceValues(func() (*font.Font, error) { return load(path, 0) })
		families[entry.family] = entry
	}
}

// windowsFonts are those of Windows's own interface, for the scripts that Segoe UI lacks.
var windowsFonts = []string{
	"Ebrima", "Gadugi", "Leelawadee UI", "Malgun Gothic", "Myanmar Text", "Nirmala UI", "Segoe UI Symbol", "Yu Gothic",
}

func rankOf(family string, colour bool) int {
	return slices.Index([]bool{
		colour, family == "Noto Sans", strings.HasPrefix(family, "Noto Sans CJK"),
		strings.HasPrefix(family, "Droid Sans"), strings.HasPrefix(family, "Noto Sans"),
		family == "Segoe UI", family == "Microsoft YaHei", slices.Contains(windowsFonts, family),
		strings.Contains(family, "Sans"), true,
	}, true)
}

// systemFont returns the best font that has all of a cluster, or nil.
func systemFont(cluster []rune) *font.Font {
	native := "" // the family that is made for its script
	for name, script := range unicode.Scripts {
		if unicode.Is(script, cluster[0]) {
			native = "Noto Sans " + strings.ReplaceAll(name, "_", " ")
		}
	}
	for _, anyFamily := range []bool{false, true} {
		for _, candidate := range systemFonts() {
			if (anyFamily || candidate.family == native) && covers(candidate.letters, cluster) {
				if typeface, err := candidate.load(); err == nil {
					return typeface
				}
			}
		}
	}
	return nil
}
