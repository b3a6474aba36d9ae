<ServerManagerConfiguration>
  <ProxyGroup name="writers">
    <!-- Of the writers that accept an input, ParaView takes the first by name, so this name must
         sort before CSVWriter. -->
    <WriterProxy name="CSVResultWriter" class="vtkCSVResultWriter" label="CSV Result Writer"
                 supports_parallel="1">
      <Documentation short_help="Write curves, a summary or a map as a table.">
        Writes a table of a Multiscale Graph filter, or the points of its map, so that it is safe to
        open in a spreadsheet. Text is quoted, and gains a leading apostrophe if it starts with =, +,
        - or @. Missing numbers are empty cells.
      </Documentation>
      <InputProperty name="Input" command="SetInputConnection">
        <DataTypeDomain name="input_type" composite_data_supported="0">
          <DataType value="vtkTable"/>
          <DataType value="vtkPolyData"/>
        </DataTypeDomain>
        <ResultDomain name="result"/>
        <Documentation>A table or a map of one of the Multiscale Graph filters.</Documentation>
      </InputProperty>
      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            panel_visibility="never">
        <Documentation>The file to write.</Documentation>
      </StringVectorProperty>
      <IntVectorProperty name="UnitsInTitles" command="SetUnitsInTitles"
                         number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>Add each column's unit to its title, as in Time (hours).</Documentation>
      </IntVectorProperty>
      <Hints>
        <WriterFactory extensions="csv tsv txt" file_description="Table of Results"/>
      </Hints>
    </WriterProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
