<ServerManagerConfiguration>
  <ProxyGroup name="writers">
    <!-- Of the writers that accept an input, ParaView takes the first by name, so this name must
         sort before CSVWriter. -->
    <WriterProxy name="CSVGraphWriter" class="vtkCSVGraphWriter" label="CSV Graph Writer"
                 supports_parallel="1">
      <Documentation short_help="Write a graph's edges or sites as a table.">
        Writes a graph's edges or sites as a table that is safe to open in a spreadsheet. Text is
        quoted, and gains a leading apostrophe if it starts with =, +, - or @. Missing numbers are
        empty cells.
      </Documentation>
      <InputProperty name="Input" command="SetInputConnection">
        <DataTypeDomain name="input_type" composite_data_supported="0">
          <DataType value="vtkPolyData"/>
        </DataTypeDomain>
        <GraphDomain name="graph"/>
        <Documentation>A graph of the Multiscale Graph filter.</Documentation>
      </InputProperty>
      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            panel_visibility="never">
        <Documentation>The file to write.</Documentation>
      </StringVectorProperty>
      <IntVectorProperty name="Rows" command="SetRows" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Edges"/>
          <Entry value="1" text="Sites"/>
        </EnumerationDomain>
        <Documentation>
          Edges gives the names of the ends and every cell array. Sites gives the name, the position
          and every point array.
        </Documentation>
      </IntVectorProperty>
      <Hints>
        <WriterFactory extensions="csv tsv txt" file_description="Graph Edges or Sites"/>
      </Hints>
    </WriterProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
