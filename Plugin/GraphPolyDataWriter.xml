<ServerManagerConfiguration>
  <ProxyGroup name="writers">
    <!-- DataMode is not Appended, which ParaView 5.11 cannot read with the expat of an up-to-date
         Debian 12. This name must sort before XMLPolyDataWriter. -->
    <WriterProxy name="GraphPolyDataWriter" class="vtkGraphPolyDataWriter"
                 label="Graph Poly Data Writer" supports_parallel="1">
      <Documentation short_help="Write a graph with its model.">
        Writes a graph, with its fitted model, as an ordinary .vtp file.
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
      <IntVectorProperty name="DataMode" command="SetDataMode" number_of_elements="1"
                         default_values="1" panel_visibility="never">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Ascii"/>
          <Entry value="1" text="Binary"/>
          <Entry value="2" text="Appended"/>
        </EnumerationDomain>
        <Documentation>How the numbers are stored.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="CompressorType" command="SetCompressorType" number_of_elements="1"
                         default_values="1" panel_visibility="never">
        <EnumerationDomain name="enum">
          <Entry value="0" text="None"/>
          <Entry value="1" text="ZLib"/>
          <Entry value="2" text="LZ4"/>
          <Entry value="3" text="LZMA"/>
        </EnumerationDomain>
        <Documentation>How they are compressed.</Documentation>
      </IntVectorProperty>
      <Hints>
        <WriterFactory extensions="vtp" file_description="Graph with Its Model"/>
      </Hints>
    </WriterProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
