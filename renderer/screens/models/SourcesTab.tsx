import { Plus } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import type { ModelJson } from '../../../core/engine/models/schema.ts';
import type { ProfileSummary } from '../../../core/read/profiles/summaries.ts';
import { Chip } from '../../parts/Badge.tsx';
import { Button } from '../../parts/Button.tsx';
import { Checkbox } from '../../parts/inputs.tsx';
import { Card } from '../../parts/layout.tsx';
import { Menu } from '../../parts/Menu.tsx';
import { updateParams } from '../../parts/navigation.ts';
import { useQuery } from '../../parts/use-query.ts';
import { Add, AddNamed, Choice, Remove, TextBox } from './boxes.tsx';
import type { ModelDraft } from '../../parts/models/drafts.ts';
import { FaultOf } from './faults.tsx';
import { ReadingBoxes } from './FieldOptions.tsx';
import { FieldRows } from './FieldRows.tsx';
import { at, entriesOf, itemsOf, type Part } from './part.ts';
import { ProfileNote } from '../../parts/models/ProfileNote.tsx';
import { Rename } from './Rename.tsx';
import { namesOfType, type Fields, type FieldSpec, type Layout, type Source } from './shapes.ts';

function LayoutCard(props: { layout: Part<Layout> } & Omit<ComponentProps<typeof FieldRows>, 'rows'>): ReactNode {
  const { layout, fields, mappings, owner } = props;
  const changes = at(layout, 'fields');
  const rows = entriesOf(changes).map(([name, part]) => ({ name, part, isOwn: true }));
  const unchanged = [...fields.keys()].filter((name) => !rows.some((row) => row.name === name));
  const actions = (
    <>
      <Menu items={unchanged.map((name) => ({ title: name, run: () => at(changes, name).set({}) }))}>
        <Button compact variant="ghost" icon={Plus} disabled={unchanged.length === 0}>
          Change a field
        </Button>
      </Menu>
      <Remove what="the layout" part={layout} />
    </>
  );
  return (
    <Card title={`Layout ${layout.value.name ?? ''}`} actions={actions}>
      <div className="stack">
        <div className="boxes">
          <TextBox label="Name" part={at(layout, 'name')} />
          <TextBox label="For files named" placeholder="Any that has its columns" part={at(layout, 'file')} />
          <ReadingBoxes part={layout} />
        </div>
        <FieldRows {...{ rows, fields, mappings, owner }} />
        <FaultOf part={layout} />
      </div>
    </Card>
  );
}

/** The headers of the source's file, for the column boxes to offer. */
function FileHeaders({ path }: { path: string | undefined }): ReactNode {
  const { data } = useQuery('files.preview', path === undefined ? undefined : { file: path, rows: 0 });
  return (
    <datalist id="file-headers">
      {data?.tables[0]?.headers.map((header, place) => (
        <option key={place} value={header} />
      ))}
    </datalist>
  );
}

interface Props {
  model: Part<ModelJson>;
  fieldsOf(source: string): Fields;
  profiles: readonly ProfileSummary[];
  files: ModelDraft['files'];
  chosen: string | undefined;
}

const choose = (source: string): void => updateParams({ source });

export function SourcesTab({ model, fieldsOf, profiles, files, chosen = model.value.master }: Props): ReactNode {
  const { master, matchers } = model.value;
  const all = at(model, 'sources');
  const sources = entriesOf<Source>(all);
  const names = sources.map(([name]) => name);
  const [name, source] = sources.find(([own]) => own === chosen) ?? sources[0];
  const fields = fieldsOf(name);
  const own = at(source, 'fields');
  const layouts = at(source, 'layouts');
  const mappings = Object.keys(model.value.mappings ?? {});
  const rows = [...fields].map(([field, value]) => ({
    name: field,
    part: {
      path: at(own, field).path,
      value,
      set: (next?: Partial<FieldSpec>) => at(own, field).set(next as FieldSpec | undefined),
    },
    isOwn: at(own, field).value !== undefined,
  }));
  const isUsed = name === master || matchers.some((matcher) => matcher.source === name);
  const likes = [
    ...names.filter((other) => other !== name),
    ...profiles.map((profile) => ({ value: profile.name, label: `Profile: ${profile.title}` })),
  ];
  const unset = source.value.like ? `As in ${source.value.like}` : 'None';
  return (
    <>
      <div className="row wrap">
        {names.map((one) => (
          <Chip key={one} label={one} selected={one === name} onClick={() => choose(one)} />
        ))}
        <Rename what={{ kind: 'source' }} name={name} />
        <AddNamed
          what="a source"
          taken={names}
          onName={(added) => {
            at(all, added).set({ like: master });
            choose(added);
          }}
        />
      </div>
      <ProfileNote profile={profiles.find((profile) => profile.name === source.value.like)} />
      <Card
        title="Fields"
        actions={
          <AddNamed
            what="a field"
            taken={[...fields.keys()]}
            onName={(added) => at(own, added).set({ type: 'text' })}
          />
        }
      >
        <FieldRows
          key={name}
          rows={rows}
          fields={fields}
          mappings={mappings}
          owner={{ model: model.value.name, source: name }}
        />
        <FaultOf part={source} />
        <FileHeaders path={files?.find((file) => file.source === name)?.path} />
      </Card>
      <Card title="Rows and files" actions={!isUsed && <Remove what="the source" part={source} />}>
        <div className="stack">
          <div className="boxes">
            <Choice label="Copies" blank="Nothing" options={likes} part={at(source, 'like')} />
            <Choice label="A row's id" blank={unset} options={[...fields.keys()]} part={at(source, 'id')} />
            <Choice
              label="An amendment's version"
              blank={unset}
              options={namesOfType(fields, 'decimal', 'date')}
              part={at(source, 'version')}
            />
            <Choice
              label="An event's day"
              blank={unset}
              options={namesOfType(fields, 'date')}
              part={at(source, 'day')}
            />
            <ReadingBoxes part={source} />
          </div>
          <Checkbox
            label="Each day's file repeats the earlier rows"
            checked={source.value.cumulative ?? false}
            onChange={at(source, 'cumulative').set}
          />
        </div>
      </Card>
      {itemsOf(layouts).map((layout, place) => (
        <LayoutCard
          owner={{ model: model.value.name, source: name, layout: place }}
          key={place}
          layout={layout}
          fields={fields}
          mappings={mappings}
        />
      ))}
      <div>
        <Add
          what="a layout, for files with other columns or units"
          onClick={() => layouts.set([...(layouts.value ?? []), {}])}
        />
      </div>
    </>
  );
}
