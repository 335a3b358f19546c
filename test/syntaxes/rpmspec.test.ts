import { it } from "vitest";
import { expectScope } from "./support";

it.each([
  ["keyword.other.tag", "«Name»: a\n«buildrequires» : b\n«Source12»: c\n«Requires»(post): d\nNonsense: e"],
  ["keyword.other.tag", "%description\nName: prose\n%package devel\n«Summary»: s\n%{?extra:«Requires»: b}"],
  ["storage.modifier.qualifier", "Requires«(post)»: a"],
  ["keyword.operator", "Requires: (a «>=» 1 «with» a «<» 2) without-b\nSummary: this or that"],
  ["constant.numeric.version", "Requires: rocm7.2 >= «6.4.1-2», b"],
  ["entity.name.type.section", "«%prep»\n%setup\n«%build»\n%build_cflags\n«%post» -n a\n«%FILES»\n«%changelog»"],
  ["keyword.control.conditional", "«%if» 1\n  «%ifarch» x\n«%elif» 2\n«%else»\n«%endif»\n%iffy"],
  ["keyword.control.conditional", '%build\n%cmake \\\n«%if» 1\n -DA="b \\\n«%endif»\n"'],
  ["meta.conditional", "«%if 1 \\»\n «|| 2»\nName: a"],
  ["variable.other.definition", "%global «a_b» 1\n%define «call»(f:) 2\n%bcond_with «test»\n%{!?c: %global «c» 1}"],
  ["meta.definition", "«%global a b \\»\n «c»\nName: a\n%{?x:«%global b 1»} d\n«%global e %{expand:»\n«f}»\nURL: g"],
  ["variable.other.macro", "URL: %{«name»}/«%version»/%{?«dist»}/100%%done/%{!?«a»:%{«b»}}"],
  ["support.function.builtin", "%if %{«with» a} && %{without_b}\n%{«shrink»:a}"],
  ["support.function.macro", "%build\n«%cmake» -G Ninja\n«%cmake_build»\n«%autosetup»"],
  ["meta.macro.shell", "Version: «%(echo $(date) ')' | cut -d. -f1)» rest"],
  ["meta.macro.expression", 'Version: «%[ %{a} > 1 ? "]" : "b" ]» rest'],
  ["meta.embedded.block.lua", "%{lua: «for i in pairs({1}) do print(i) end» }\nName: a"],
  ["comment", "«# a»\nURL: a#b\n«%dnl b»\n%build\necho $# a#b «# c»\n%endif «# d»"],
  ["string", "%description\nit's fine\n%build\necho «'a'» «\"b\\\"\"» \\' c"],
  ["string.quoted", "%build\necho «'never closed»\n%install\nmake"],
  ["string", "%build\ncat <<EOF >a\n«it's text»\nEOF\nmake"],
  ["keyword.control.shell", "%build\n«for» a in b; «do» echo done; «done»\n%description\nif so"],
  ["variable.other.shell", "%build\necho «$a» «${b%%.*}» '$c'"],
  ["storage.modifier.file", "%files\n«%license» a\n«%dir» %{_libdir}\n«%config»(noreplace) b"],
  ["constant.numeric.date", "%changelog\n* «Mon Jan 05 2026» A Packager <a@example.org> - 1.0-1\n- Mon Jan 05 2026"],
  [
    "meta.gpu-target",
    '%global gpus "«gfx90a:xnack+»;«gfx942»"\n%build\n%cmake -DA=«gfx1100» # gfx906\n%description\ngfx900',
  ],
])("scopes %s in %j", (scope, marked) => expectScope(scope, "rpmspec", marked));
