# shellcheck shell=bash
# Sourced by the scripts that package the program. The licences of what is linked in ask to travel with it.

# licences FOLDER DOCS prints those that a folder holds. Debian wants the Apache License named and not quoted, so
# that goes to a file in DOCS.
licences() {
	find "$1" -maxdepth 1 -type f \( -iname '*licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -iname 'e[dp]l-v*' \) | sort |
		while read -r file; do
			if [[ $(head -n 3 "$file" | tr -d '[:space:]') = ApacheLicenseVersion2.0* ]]; then
				install -D -m 644 "$file" "$2/Apache-2.0"
				echo 'The Apache License 2.0: see Apache-2.0 beside this file, or /usr/share/common-licenses/Apache-2.0.'
			else
				cat "$file"
			fi
		done
}

# notices DOCS prints the program's licence, and those of the Go code in it.
notices() {
	cat LICENSE
	printf '\nBelow are the licences of what the program includes.\n\n==== Go\n\n'
	licences "$(go list -m -f '{{.Dir}}' golang.org/x/image)" "$1" # the same text, which not every Go installs
	go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/fxdemo | sort -u |
		while read -r module folder; do
			printf '\n==== %s\n\n' "$module"
			licences "$folder" "$1" | grep '' || { echo "$module has no licence file" >&2 && exit 1; }
		done
	go list -deps -f '{{with .Module}}{{if and (not .Main) (ne .Dir $.Dir)}}{{$.ImportPath}} {{$.Dir}}{{end}}{{end}}' ./cmd/fxdemo |
		while read -r package folder; do
			text=$(licences "$folder" "$1")
			[ -z "$text" ] || printf '\n==== %s\n\n%s\n' "$package" "$text"
		done
	printf '\n==== The Go fonts\n\n'
	cat "$(go list -m -f '{{.Dir}}' golang.org/x/image)/font/gofont/ttfs/README"
}
