//! Measures what a component expands to.
//!
//! wasmtime writes a nested component out anew for each instantiation, and a type for each use. A few levels that each
//! use the one below twice come to gigabytes. This follows the same references, and gives up at the limit. What is
//! invalid in other ways is left for wasmtime to refuse.

use std::collections::HashMap;

use parlor_model::limits;
use wasmparser::{
    ComponentAlias, ComponentDefinedType as Defined, ComponentExternalKind as Kind, ComponentInstance,
    ComponentOuterAliasKind as OuterKind, ComponentType, ComponentTypeDeclaration as Declaration, ComponentTypeRef,
    ComponentValType, Instance, InstanceTypeDeclaration as InstanceDeclaration, Payload, TypeBounds,
};

use super::within;
use crate::LoadError;
use crate::file::sections;

/// What a section costs beyond its contents, so that empty ones are not free.
const SECTION_BYTES: usize = 8;

/// An index into [`Expansion::scopes`].
type ScopeId = usize;
type Named<'a> = HashMap<&'a str, Item<'a>>;

#[derive(Clone, Copy, Default)]
enum Item<'a> {
    /// A function, or something that the host provides.
    #[default]
    Other,
    Module(&'a [u8]),
    /// A component, with the scope that defined it.
    Component(&'a [u8], ScopeId),
    Instance(ScopeId),
    /// A type, with the number of its parts when written out in full.
    Type(usize),
}

/// One instance of a component, or the inside of a type.
#[derive(Default)]
struct Scope<'a> {
    outer: Option<ScopeId>,
    /// The index space of each kind of item.
    items: HashMap<u8, Vec<Item<'a>>>,
    exports: Named<'a>,
}

#[derive(Default)]
struct Expansion<'a> {
    scopes: Vec<Scope<'a>>,
    instantiations: usize,
    bytes: usize,
}

pub(super) fn check(file: &[u8]) -> Result<(), LoadError> {
    Expansion::default().component(file, None, &Named::new()).map(drop)
}

impl<'a> Expansion<'a> {
    fn component(&mut self, bytes: &'a [u8], outer: Option<ScopeId>, given: &Named<'a>) -> Result<ScopeId, LoadError> {
        self.count_instantiation()?;
        let scope = self.open(outer);
        for section in sections(bytes) {
            let (payload, contents) = section?;
            let is_skipped = matches!(
                payload,
                Payload::ModuleSection { .. } | Payload::ComponentSection { .. } | Payload::CustomSection(_)
            );
            self.spend(SECTION_BYTES + if is_skipped { 0 } else { contents.len() })?;
            match payload {
                Payload::ModuleSection { .. } => self.define(scope, Kind::Module, Item::Module(contents)),
                Payload::ComponentSection { .. } => {
                    self.define(scope, Kind::Component, Item::Component(contents, scope))
                }
                Payload::InstanceSection(instances) => {
                    instances.into_iter().try_for_each(|instance| self.core_instance(scope, &instance?))?;
                }
                Payload::ComponentInstanceSection(instances) => {
                    instances.into_iter().try_for_each(|instance| self.instance(scope, instance?))?;
                }
                Payload::ComponentAliasSection(aliases) => {
                    aliases.into_iter().try_for_each(|alias| alias.map(|alias| self.alias(scope, &alias)))?;
                }
                Payload::ComponentTypeSection(types) => {
                    types.into_iter().try_for_each(|definition| self.define_type(scope, &definition?))?;
                }
                Payload::ComponentImportSection(imports) => {
                    for import in imports {
                        let import = import?;
                        self.declare(scope, import.ty, given.get(import.name.name).copied())?;
                    }
                }
                Payload::ComponentExportSection(exports) => {
                    for export in exports {
                        let export = export?;
                        let item = self.get(scope, export.kind, export.index);
                        self.define(scope, export.kind, item);
                        self.scopes[scope].exports.insert(export.name.name, item);
                    }
                }
                _ => {}
            }
        }
        Ok(scope)
    }

    fn instance(&mut self, scope: ScopeId, instance: ComponentInstance<'a>) -> Result<(), LoadError> {
        let inner = match instance {
            ComponentInstance::Instantiate { component_index, args } => {
                let given = args.iter().map(|arg| (arg.name, self.get(scope, arg.kind, arg.index))).collect();
                match self.get(scope, Kind::Component, component_index) {
                    Item::Component(bytes, outer) => self.component(bytes, Some(outer), &given)?,
                    _ => self.open(None),
                }
            }
            ComponentInstance::FromExports(exports) => {
                let inner = self.open(None);
                self.scopes[inner].exports =
                    exports.iter().map(|it| (it.name.name, self.get(scope, it.kind, it.index))).collect();
                inner
            }
        };
        self.define(scope, Kind::Instance, Item::Instance(inner));
        Ok(())
    }

    /// Instances share their module's code and data. Each has its own imports, globals, tables and exports.
    fn core_instance(&mut self, scope: ScopeId, instance: &Instance<'a>) -> Result<(), LoadError> {
        let &Instance::Instantiate { module_index, .. } = instance else { return Ok(()) };
        let Item::Module(module) = self.get(scope, Kind::Module, module_index) else { return Ok(()) };
        self.count_instantiation()?;
        sections(module).try_for_each(|section| {
            let own_bytes = match section? {
                (Payload::CodeSectionStart { .. } | Payload::CustomSection(_), _) => 0,
                (Payload::DataSection(segments), _) => segments.count() as usize,
                (_, contents) => contents.len(),
            };
            self.spend(SECTION_BYTES.saturating_add(own_bytes))
        })
    }

    fn alias(&mut self, scope: ScopeId, alias: &ComponentAlias<'a>) {
        match *alias {
            ComponentAlias::InstanceExport { kind, instance_index, name } => {
                let item = match self.get(scope, Kind::Instance, instance_index) {
                    Item::Instance(inner) => self.scopes[inner].exports.get(name).copied(),
                    _ => None,
                };
                self.define(scope, kind, item.unwrap_or_default());
            }
            ComponentAlias::Outer { kind, count, index } => {
                let kind = match kind {
                    OuterKind::CoreModule => Kind::Module,
                    OuterKind::Component => Kind::Component,
                    OuterKind::Type => Kind::Type,
                    OuterKind::CoreType => return,
                };
                let outer = (0..count).try_fold(scope, |inner, _| self.scopes[inner].outer);
                self.define(scope, kind, outer.map(|outer| self.get(outer, kind, index)).unwrap_or_default());
            }
            ComponentAlias::CoreInstanceExport { .. } => {}
        }
    }

    /// Adds an import, or a type's export. Returns the size of its type.
    fn declare(&mut self, scope: ScopeId, ty: ComponentTypeRef, given: Option<Item<'a>>) -> Result<usize, LoadError> {
        let (kind, size) = match ty {
            ComponentTypeRef::Module(_) => (Kind::Module, 1),
            ComponentTypeRef::Value(_) => (Kind::Value, 1),
            ComponentTypeRef::Func(index) => (Kind::Func, self.type_size(scope, index)),
            ComponentTypeRef::Instance(index) => (Kind::Instance, self.type_size(scope, index)),
            ComponentTypeRef::Component(index) => (Kind::Component, self.type_size(scope, index)),
            ComponentTypeRef::Type(TypeBounds::Eq(index)) => (Kind::Type, self.type_size(scope, index)),
            ComponentTypeRef::Type(TypeBounds::SubResource) => (Kind::Type, 1),
        };
        self.define(scope, kind, given.unwrap_or(Item::Type(size)));
        self.spend(size).map(|()| size)
    }

    fn define_type(&mut self, scope: ScopeId, definition: &ComponentType<'a>) -> Result<(), LoadError> {
        let parts = match definition {
            ComponentType::Defined(defined) => self.total_size(scope, parts_of(defined)),
            ComponentType::Func(func) => self.total_size(scope, func.params.iter().map(|it| it.1).chain(func.result)),
            ComponentType::Resource { .. } => 0,
            ComponentType::Instance(declarations) => {
                let inner = self.open(Some(scope));
                let sizes = declarations.iter().map(|declaration| match declaration {
                    InstanceDeclaration::CoreType(_) => Ok(0),
                    InstanceDeclaration::Type(definition) => self.define_type(inner, definition).map(|()| 0),
                    InstanceDeclaration::Alias(alias) => self.alias_in_type(inner, alias),
                    InstanceDeclaration::Export { ty, .. } => self.declare(inner, *ty, None),
                });
                sizes.sum::<Result<_, _>>()?
            }
            ComponentType::Component(declarations) => {
                let inner = self.open(Some(scope));
                let sizes = declarations.iter().map(|declaration| match declaration {
                    Declaration::CoreType(_) => Ok(0),
                    Declaration::Type(definition) => self.define_type(inner, definition).map(|()| 0),
                    Declaration::Alias(alias) => self.alias_in_type(inner, alias),
                    Declaration::Export { ty, .. } => self.declare(inner, *ty, None),
                    Declaration::Import(import) => self.declare(inner, import.ty, None),
                });
                sizes.sum::<Result<_, _>>()?
            }
        };
        let size = parts.saturating_add(1);
        self.define(scope, Kind::Type, Item::Type(size));
        self.spend(size)
    }

    /// An alias adds nothing to the size of the type that it is in.
    fn alias_in_type(&mut self, scope: ScopeId, alias: &ComponentAlias<'a>) -> Result<usize, LoadError> {
        self.alias(scope, alias);
        Ok(0)
    }

    fn total_size(&self, scope: ScopeId, parts: impl IntoIterator<Item = ComponentValType>) -> usize {
        let size = |part| if let ComponentValType::Type(index) = part { self.type_size(scope, index) } else { 1 };
        parts.into_iter().map(size).fold(0, usize::saturating_add)
    }

    fn type_size(&self, scope: ScopeId, index: u32) -> usize {
        if let Item::Type(size) = self.get(scope, Kind::Type, index) { size } else { 1 }
    }

    fn open(&mut self, outer: Option<ScopeId>) -> ScopeId {
        self.scopes.push(Scope { outer, ..Scope::default() });
        self.scopes.len() - 1
    }

    fn define(&mut self, scope: ScopeId, kind: Kind, item: Item<'a>) {
        self.scopes[scope].items.entry(kind as u8).or_default().push(item);
    }

    fn get(&self, scope: ScopeId, kind: Kind, index: u32) -> Item<'a> {
        let items = self.scopes[scope].items.get(&(kind as u8));
        items.and_then(|items| items.get(index as usize)).copied().unwrap_or_default()
    }

    fn count_instantiation(&mut self) -> Result<(), LoadError> {
        self.instantiations += 1;
        within(self.instantiations, "instantiations", "INSTANTIATIONS", limits::INSTANTIATIONS)
    }

    fn spend(&mut self, bytes: usize) -> Result<(), LoadError> {
        self.bytes = self.bytes.saturating_add(bytes);
        within(self.bytes, "bytes of expanded types and instances", "EXPANDED_BYTES", limits::EXPANDED_BYTES)
    }
}

fn parts_of(defined: &Defined<'_>) -> Vec<ComponentValType> {
    match defined {
        Defined::Record(fields) => fields.iter().map(|field| field.1).collect(),
        Defined::Variant(cases) => cases.iter().filter_map(|case| case.ty).collect(),
        Defined::Tuple(parts) => parts.to_vec(),
        Defined::List(part) | Defined::Option(part) => vec![*part],
        Defined::Result { ok, err } => ok.iter().chain(err).copied().collect(),
        // The others have no parts, or belong to features that the engine refuses.
        _ => Vec::new(),
    }
}
